package build

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file finds what the sides of a package differ in beside its code, so that the user can be warned.

// inCheckout returns the path of a folder of the working tree. It fails if the old side is no revision, or the folder lies outside.
func (s Sides) inCheckout(dir string) (r *revision, path string, ok bool) {
	if s.Old == nil || s.Old.revision == nil {
		return nil, "", false
	}
	r = s.Old.revision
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
			if info, err := os.Stat(filepath.Join(top, path)); err == nil && info.Mode().IsRegular() && !isLeftOut {
				paths = append(paths, path)
			}
			return nil
		})
	}
	return paths
}

// MissingFiles names some files of a package that git ignores and the old side lacks, or returns "".
// They lie in its folder or below it, and not in another package.
func (s Sides) MissingFiles(packageDir string) string {
	r, dir, ok := s.inCheckout(packageDir)
	if !ok {
		return ""
	}
	isGoFile := func(name string) bool { return strings.HasSuffix(name, ".go") }
	isElsewhere := func(path string) bool {
		owner := filepath.Dir(path)
		for owner != "." && namesIn(filepath.Join(r.top, owner), isGoFile) == nil {
			owner = filepath.Dir(owner)
		}
		return owner != dir
	}
	return someOf(slices.DeleteFunc(r.missing(), isElsewhere))
}
