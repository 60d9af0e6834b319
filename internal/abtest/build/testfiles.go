package build

import (
	"context"
	"fmt"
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

func isCodeFile(name string) bool { return strings.HasSuffix(name, ".go") && !isTestFile(name) }

func isInTestData(path string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), testData)
}

// giveOldSideTestFiles gives a revision the files under testdata that git ignores: they are downloaded or
// generated, and anyone who ran the old tests would have them too. With SameTests it gets all of the working tree's tests.
func (s Sides) giveOldSideTestFiles(ctx context.Context, command BenchCommand) error {
	r := s.oldRevision()
	if r == nil {
		return nil
	}
	if command.SameTests {
		if err := s.refuseCodeInTestData(ctx, command.Packages); err != nil {
			return err
		}
		if err := r.takeWorkingTests(ctx); err != nil {
			return err
		}
	}
	for _, path := range r.ignored {
		if !isInTestData(path) {
			continue
		}
		if _, err := r.take(ctx, path); err != nil {
			return err
		}
	}
	return nil
}

// refuseCodeInTestData refuses an edit to a file under testdata that is built into the benchmarks. Both sides would get that edit.
func (s Sides) refuseCodeInTestData(ctx context.Context, patterns []string) error {
	packages, err := s.New.dependencies(ctx, patterns)
	if err != nil {
		return err
	}
	for _, pkg := range packages {
		r, dir, ok := s.inCheckout(pkg.Dir)
		if !ok {
			continue
		}
		for _, name := range slices.Concat(pkg.GoFiles, pkg.SFiles, pkg.EmbedFiles) {
			path := filepath.Join(dir, name)
			isSharedTestData := isInTestData(path) && exists(filepath.Join(r.copy, path))
			if isSharedTestData && r.fileDiffers(path) {
				return fmt.Errorf("%s has changed and lies under testdata, so --same-tests would give the old side its new code too", path)
			}
		}
	}
	return nil
}

// takeWorkingTests replaces the revision's _test.go files and testdata folders with the working tree's.
func (r *revision) takeWorkingTests(ctx context.Context) error {
	r.replaced = map[string]bool{}
	return fs.WalkDir(os.DirFS(r.top), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() { // the go tool cannot read such a folder either
			return nil
		}
		dir := filepath.FromSlash(path)
		if !r.mayHoldPackages(dir) {
			return fs.SkipDir
		}
		return r.takeTestsIn(ctx, dir)
	})
}

// mayHoldPackages is false for git's folder, test data, the scratch folder, and what git ignores.
func (r *revision) mayHoldPackages(dir string) bool {
	name := filepath.Base(dir)
	isScratch := r.isOurs(filepath.Join(r.top, dir))
	return name != ".git" && name != testData && !isScratch && !slices.Contains(r.ignored, dir)
}

func (r *revision) takeTestsIn(ctx context.Context, dir string) error {
	oldDir := filepath.Join(r.copy, dir)
	newDir := filepath.Join(r.top, dir)
	// Where the edit adds, removes or moves a package, the tests stay with their code.
	if hasCode(oldDir) != hasCode(newDir) {
		return nil
	}
	for _, name := range slices.Concat(testsIn(oldDir), testsIn(newDir)) {
		if err := r.replace(ctx, filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// replace makes a file or a folder of the copy what it is in the working tree. It does the same for the data that links in it lead to.
func (r *revision) replace(ctx context.Context, path string) error {
	copied := filepath.Join(r.copy, path)
	if r.replaced[path] || !r.isOurs(filepath.Dir(copied)) {
		return nil
	}
	r.replaced[path] = true
	if err := os.RemoveAll(copied); err != nil {
		return err
	}
	if !exists(filepath.Join(r.top, path)) {
		return nil
	}
	links, err := r.take(ctx, path)
	if err != nil {
		return err
	}
	for _, link := range links {
		target := realPath(link)
		targetPath, isInCheckout := within(r.top, target)
		if !isInCheckout || holdsCode(target) {
			continue
		}
		if err := r.replace(ctx, targetPath); err != nil {
			return err
		}
	}
	return nil
}

// holdsCode reports whether a path is a Go file that is no test, or a folder with such a file at any depth.
func holdsCode(path string) (found bool) {
	filepath.WalkDir(path, func(file string, _ fs.DirEntry, _ error) error {
		found = isCodeFile(file)
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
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
	return namesIn(dir, isCodeFile) != nil
}
