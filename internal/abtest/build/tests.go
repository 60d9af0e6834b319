package build

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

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
