package build

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/lists"
)

// This file finds what the sides of a package differ in beside its code, so that the user can be warned.

// inCheckout returns the path of a folder of the working tree. It fails if the old side is no revision, or the folder lies outside.
func (s Sides) inCheckout(dir string) (r *revision, path string, ok bool) {
	r = s.oldRevision()
	if r == nil {
		return nil, "", false
	}
	path, ok = within(r.top, realPath(dir))
	return r, path, ok
}

// TestsDiffer reports whether both sides have a package's folder, with other _test.go files or testdata in it.
func (s Sides) TestsDiffer(packageDir string) bool {
	r, dir, ok := s.inCheckout(packageDir)
	if !ok || r.hasWorkingTests() || !exists(filepath.Join(r.copy, dir)) {
		return false
	}
	paths := r.testFilesIn(r.top, dir)
	if !slices.Equal(paths, r.testFilesIn(r.copy, dir)) {
		return true
	}
	return slices.ContainsFunc(paths, r.fileDiffers)
}

// fileDiffers compares a file of the checkout with its copy. A file that cannot be read counts as empty.
func (r *revision) fileDiffers(path string) bool {
	old, _ := os.ReadFile(filepath.Join(r.copy, path))
	new, _ := os.ReadFile(filepath.Join(r.top, path))
	return !bytes.Equal(old, new)
}

// testFilesIn returns the files of a folder's tests, in the checkout or the copy, that git does not ignore.
func (r *revision) testFilesIn(top, dir string) (paths []string) {
	for _, name := range testsIn(filepath.Join(top, dir)) {
		paths = append(paths, r.filesUnder(top, dir, name)...)
	}
	return paths
}

// filesUnder returns the ordinary files at or below a name in a folder that git does not ignore. It passes over what cannot be read.
func (r *revision) filesUnder(top, dir, name string) (paths []string) {
	// Unlike filepath.WalkDir, this follows a testdata that is itself a link.
	fs.WalkDir(os.DirFS(filepath.Join(top, dir)), name, func(file string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		path := filepath.Join(dir, file)
		isLeftOut := entry.Name() == ".git" || slices.Contains(r.ignored, path)
		if isLeftOut && entry.IsDir() {
			return fs.SkipDir
		}
		if !isLeftOut && isOrdinaryFile(filepath.Join(top, path)) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

func isOrdinaryFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// MissingFiles names some files of a package that git ignores and the old side lacks, or returns "".
// They lie in its folder or below it, and not in another package.
func (s Sides) MissingFiles(packageDir string) string {
	r, dir, ok := s.inCheckout(packageDir)
	if !ok {
		return ""
	}
	isInPackage := func(path string) bool { return r.packageOf(path) == dir }
	return someOf(lists.Filter(r.missing(), isInPackage))
}

// packageOf returns the nearest folder above a path that has Go files, or else the top.
func (r *revision) packageOf(path string) string {
	isGoFile := func(name string) bool { return strings.HasSuffix(name, ".go") }
	dir := filepath.Dir(path)
	for dir != "." && namesIn(filepath.Join(r.top, dir), isGoFile) == nil {
		dir = filepath.Dir(dir)
	}
	return dir
}
