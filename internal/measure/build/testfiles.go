package build

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// This file gives a revision those files of the working tree that its tests need. They are
// copied and never linked, so that the old side's tests cannot write into the user's tree.
// Every path here is relative to the top of the checkout, and so of the copy.

const testData = "testdata"

func isTestFile(name string) bool { return strings.HasSuffix(name, "_test.go") }

func isInTestData(path string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), testData)
}

// takeTestFiles gives the revision the ignored test data, and with sameTests all of the working tree's tests.
func (r *revision) takeTestFiles(sameTests bool) error {
	if sameTests {
		if err := r.takeWorkingTests(); err != nil {
			return err
		}
	}
	return r.takeIgnoredTestData()
}

// takeIgnoredTestData copies the files under testdata that git ignores. They
// are downloaded or generated, and anyone who ran the old tests would have them too.
func (r *revision) takeIgnoredTestData() error {
	for _, path := range r.ignored {
		if !isInTestData(path) {
			continue
		}
		if err := r.take(path); err != nil {
			return err
		}
	}
	return nil
}

// takeWorkingTests replaces the revision's _test.go files and testdata folders with the working tree's.
func (r *revision) takeWorkingTests() error {
	r.hasWorkingTests = true
	return fs.WalkDir(os.DirFS(r.top), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() { // the go tool cannot read such a folder either
			return nil
		}
		dir := filepath.FromSlash(path)
		isScratch := r.isOurs(filepath.Join(r.top, dir))
		if entry.Name() == ".git" || entry.Name() == testData || isScratch || slices.Contains(r.ignored, dir) {
			return fs.SkipDir
		}
		return r.takeTestsIn(dir)
	})
}

func (r *revision) takeTestsIn(dir string) error {
	oldDir := filepath.Join(r.copy, dir)
	newDir := filepath.Join(r.top, dir)
	// Where the edit adds, removes or moves a package, the tests stay with their code.
	if hasCode(oldDir) != hasCode(newDir) || !r.isOurs(oldDir) {
		return nil
	}
	for _, name := range testsIn(oldDir) {
		if err := os.RemoveAll(filepath.Join(oldDir, name)); err != nil {
			return err
		}
	}
	for _, name := range testsIn(newDir) {
		if err := r.take(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// namesIn returns the names in a folder that pass a test. A folder that is missing has none.
func namesIn(dir string, passes func(name string) bool) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if passes(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func testsIn(dir string) []string {
	return namesIn(dir, func(name string) bool { return isTestFile(name) || name == testData })
}

func hasCode(dir string) bool {
	return namesIn(dir, func(name string) bool { return strings.HasSuffix(name, ".go") && !isTestFile(name) }) != nil
}

// take copies a file or a whole folder from the working tree. A file that the copy has already stays as it is.
func (r *revision) take(path string) error {
	return filepath.WalkDir(filepath.Join(r.top, path), func(original string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		relative, _ := within(r.top, original)
		copied := filepath.Join(r.copy, relative)
		pointsToRepository := entry.Name() == ".git" && !entry.IsDir()
		if exists(copied) || pointsToRepository || !r.isOurs(filepath.Dir(copied)) {
			return nil
		}
		if err := copyEntry(original, copied, entry); err != nil {
			return fmt.Errorf("copying %s to the old side: %w", relative, err)
		}
		return r.redirectFile(original)
	})
}

// copyEntry copies a file, a link, or a folder without its contents. It passes over a pipe or a device.
func copyEntry(from, to string, entry fs.DirEntry) error {
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	switch entry.Type() {
	case fs.ModeDir:
		return os.Mkdir(to, 0o777)
	case fs.ModeSymlink:
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	case 0:
		return copyFile(from, to)
	}
	return nil
}

func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	info, err := source.Stat()
	if err != nil {
		return err
	}
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, info.Mode().Perm())
	if err != nil {
		return err
	}
	if _, err := io.Copy(target, source); err != nil {
		target.Close()
		return err
	}
	return target.Close()
}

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
	if !ok || r.hasWorkingTests || !exists(filepath.Join(r.copy, dir)) {
		return false
	}
	paths := r.testFilesIn(r.top, dir)
	if !slices.Equal(paths, r.testFilesIn(r.copy, dir)) {
		return true
	}
	return slices.ContainsFunc(paths, func(path string) bool {
		old, _ := os.ReadFile(filepath.Join(r.copy, path)) // a file that cannot be read counts as empty
		new, _ := os.ReadFile(filepath.Join(r.top, path))
		return !bytes.Equal(old, new)
	})
}

// testFilesIn returns the ordinary files of a folder's tests, in the checkout or the copy, that git does not ignore.
func (r *revision) testFilesIn(top, dir string) (paths []string) {
	for _, name := range testsIn(filepath.Join(top, dir)) {
		filepath.WalkDir(filepath.Join(top, dir, name), func(file string, entry fs.DirEntry, err error) error {
			path, _ := within(top, file)
			isLeftOut := err != nil || entry.Name() == ".git" || slices.Contains(r.ignored, path)
			if isLeftOut && entry != nil && entry.IsDir() {
				return fs.SkipDir
			}
			if !isLeftOut && entry.Type().IsRegular() {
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
