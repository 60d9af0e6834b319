package build

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
)

// A BenchCommand is what the user would give go test: the -bench pattern, the packages and further flags.
type BenchCommand struct {
	Pattern         string
	Packages, Flags []string
	SameTests       bool // the old side gets the working tree's _test.go files and testdata
}

// TestBinaries builds, in a layout, the test binary of each package that may have benchmarks.
func (t *Tree) TestBinaries(ctx context.Context, command BenchCommand, layout int) (binaries []*testbin.Binary, err error) {
	flags, err := testbin.ParseFlags(command.Pattern, t.goFlags(ctx), command.Flags)
	if err != nil {
		return nil, err
	}
	listed, err := t.list(ctx, nil, command.Packages...)
	if err != nil {
		return nil, err
	}
	env, err := t.testEnv(ctx)
	if err != nil {
		return nil, err
	}
	for _, pkg := range listed {
		if !mayHaveBenchmarks(pkg.Dir, slices.Concat(pkg.TestGoFiles, pkg.XTestGoFiles)) {
			continue
		}
		binary := &testbin.Binary{Owner: t.Name, Hint: t.revision.hint(), Package: pkg.ImportPath, Dir: pkg.Dir, Flags: flags}
		binary.Env = slices.Concat(env, []string{"PWD=" + pkg.Dir})
		binary.Link = func(ctx context.Context, layout int) (string, error) { return t.linkTests(ctx, pkg.ImportPath, layout) }
		program, err := binary.Link(ctx, layout)
		if err != nil {
			return nil, err
		}
		binary.Command = []string{program}
		binaries = append(binaries, binary)
		t.Settings["pkg"] = cmp.Or(t.Settings["pkg"], pkg.ImportPath)
	}
	return binaries, nil
}

// testEnv returns the environment of a test binary. As under go test, the go that built it comes first on its PATH.
func (t *Tree) testEnv(ctx context.Context) ([]string, error) {
	goRoot, err := t.goTool().run(ctx, "env", "-json=false", "GOROOT")
	if err != nil {
		return nil, err
	}
	env := os.Environ()
	if t.revision != nil { // in a hook, these would lead its git into the user's tree
		env = slices.DeleteFunc(env, gitLocationVars.MatchString)
	}
	path := filepath.Join(goRoot, "bin")
	if rest := cmp.Or(settings.Last(t.Env, "PATH"), os.Getenv("PATH")); rest != "" {
		path += string(os.PathListSeparator) + rest
	}
	return slices.Concat(env, t.goEnv(), []string{"PATH=" + path}), nil
}

func mayHaveBenchmarks(dir string, files []string) bool {
	return slices.ContainsFunc(files, func(name string) bool {
		text, err := os.ReadFile(filepath.Join(dir, name))
		return err != nil || bytes.Contains(text, []byte("Benchmark"))
	})
}

// linkTests builds a package's test binary in a layout. It keeps its paths, by which some tests find their data.
func (t *Tree) linkTests(ctx context.Context, pkg string, layout int, flags ...string) (program string, err error) {
	return t.compile(ctx, pkg, layout, "test", append(flags, "-c", "-vet=off")...)
}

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
	files, err := onEachSide(s, func(tree *Tree) ([]byte, error) {
		const layout = 1 // any but the default, in which the build ID is a hash of the source
		program, err := tree.linkTests(ctx, pkg, layout, "-trimpath")
		if err != nil {
			return nil, err
		}
		defer os.Remove(program)
		return os.ReadFile(program)
	})
	return bytes.Equal(files.Old, files.New), err
}

// dependencies returns some packages and all that their tests import, without the standard library and the tests themselves.
func (t *Tree) dependencies(ctx context.Context, patterns []string) ([]goPackage, error) {
	listed, err := t.list(ctx, []string{"-deps", "-test"}, patterns...)
	if err != nil {
		return nil, err
	}
	isLeftOut := func(p goPackage) bool { return p.Standard || p.ForTest != "" || p.isGeneratedMain() }
	return slices.DeleteFunc(listed, isLeftOut), nil
}

func (p goPackage) isGeneratedMain() bool {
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
	built, err := onEachSide(s, func(tree *Tree) ([]goPackage, error) {
		return tree.list(ctx, []string{"-export", "-trimpath"}, paths...)
	})
	if err != nil {
		return false, err
	}
	newIDs := map[string]string{}
	for _, p := range built.New {
		newIDs[p.ImportPath] = p.BuildID
	}
	differs := func(old goPackage) bool { return len(old.GoFiles) > 0 && old.BuildID != newIDs[old.ImportPath] }
	return slices.ContainsFunc(built.Old, differs), nil
}

// noFileAccess are standard packages that import syscall, and give their callers no way to read a file or run a program.
var noFileAccess = []string{"testing", "fmt", "log", "time", "crypto/rand"}

// testsUseSystem reports whether a package's tests import anything with which they could read a file or run a program.
func (t *Tree) testsUseSystem(ctx context.Context, pkg string) (bool, error) {
	listed, err := t.list(ctx, []string{"-deps", "-test"}, pkg)
	usesSystem := map[string]bool{"syscall": true, "C": true}
	for _, p := range listed { // each comes after all that it imports
		if p.isGeneratedMain() || slices.Contains(noFileAccess, p.ImportPath) {
			continue
		}
		if slices.ContainsFunc(p.Imports, func(path string) bool { return usesSystem[path] }) {
			usesSystem[p.ImportPath] = true
		}
		if !p.Standard && (usesSystem[p.ImportPath] || len(p.SFiles) > 0) {
			return true, err
		}
	}
	return false, err
}
