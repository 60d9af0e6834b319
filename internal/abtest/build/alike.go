package build

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strings"
)

// This file finds whether an edit can have changed a package's benchmarks at all.

// RunAlike reports whether a package's benchmarks must run alike on both sides: the settings are
// the same, the test binaries are the same but for their paths, and they can read no file and run no program.
func (s Sides) RunAlike(ctx context.Context, pkg string) (bool, error) {
	if !slices.Equal(s.Old.Env, s.New.Env) {
		return false, nil
	}
	usesSystem, err := s.New.testsUseSystem(ctx, pkg)
	if usesSystem || err != nil {
		return false, err
	}
	files, err := OnEachSide(s.Pair, func(tree *Tree) ([]byte, error) { return tree.testsWithoutPaths(ctx, pkg) })
	if err != nil {
		return false, err
	}
	return bytes.Equal(files.Old, files.New), nil
}

// testsWithoutPaths returns a package's test binary in a form that is the same for equal code in any folder.
func (t *Tree) testsWithoutPaths(ctx context.Context, pkg string) ([]byte, error) {
	const layout = 1 // any but the default, in which the build ID is a hash of the source
	program, err := t.linkTests(ctx, pkg, layout, "-trimpath")
	if err != nil {
		return nil, err
	}
	defer os.Remove(program)
	return os.ReadFile(program)
}

// dependencies returns some packages and all that their tests import, without the standard library and the tests themselves.
func (t *Tree) dependencies(ctx context.Context, patterns []string) ([]Package, error) {
	listed, err := t.list(ctx, []string{"-deps", "-test"}, patterns...)
	if err != nil {
		return nil, err
	}
	isLeftOut := func(p Package) bool { return p.Standard || p.ForTest != "" || p.isGeneratedMain() }
	return slices.DeleteFunc(listed, isLeftOut), nil
}

func (p Package) isGeneratedMain() bool {
	return p.Name == "main" && strings.HasSuffix(p.ImportPath, ".test")
}

// SharedCodeDiffers reports whether the new side's tests of some packages import code that the old side has too, in another form.
func (s Sides) SharedCodeDiffers(ctx context.Context, packages []string) (bool, error) {
	if !slices.Equal(s.Old.Env, s.New.Env) {
		return true, nil
	}
	imported, err := s.New.dependencies(ctx, packages)
	if err != nil {
		return false, err
	}
	var paths []string
	for _, p := range imported {
		paths = append(paths, p.ImportPath)
	}
	// Without its paths, a package's build ID is a hash of its source and of all that it imports.
	built, err := OnEachSide(s.Pair, func(tree *Tree) ([]Package, error) {
		return tree.list(ctx, []string{"-export", "-trimpath"}, paths...)
	})
	if err != nil {
		return false, err
	}
	newIDs := map[string]string{}
	for _, p := range built.New {
		newIDs[p.ImportPath] = p.BuildID
	}
	differs := func(old Package) bool { return len(old.GoFiles) > 0 && old.BuildID != newIDs[old.ImportPath] }
	return slices.ContainsFunc(built.Old, differs), nil
}

// noFileAccess are standard packages that import syscall, and give their callers no way to read a file or run a program.
var noFileAccess = []string{"testing", "fmt", "log", "time", "crypto/rand"}

// testsUseSystem reports whether a package's tests import anything with which they could read a file or run a program.
func (t *Tree) testsUseSystem(ctx context.Context, pkg string) (bool, error) {
	listed, err := t.list(ctx, []string{"-deps", "-test"}, pkg)
	if err != nil {
		return false, err
	}
	usesSystem := map[string]bool{"syscall": true, "C": true}
	for _, p := range listed { // each comes after all that it imports
		if p.isGeneratedMain() || slices.Contains(noFileAccess, p.ImportPath) {
			continue
		}
		if slices.ContainsFunc(p.Imports, func(path string) bool { return usesSystem[path] }) {
			usesSystem[p.ImportPath] = true
		}
		mayCallSystem := usesSystem[p.ImportPath] || len(p.SFiles) > 0 // assembly can do anything
		if mayCallSystem && !p.Standard {
			return true, nil
		}
	}
	return false, nil
}
