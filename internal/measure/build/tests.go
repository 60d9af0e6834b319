package build

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
	"golang.org/x/perf/benchfmt"
)

// Suite builds the test binaries of some packages in a layout, and finds their
// benchmarks. pattern and packages mean what they do to go test -bench.
func (t *Tree) Suite(ctx context.Context, pattern string, packages []string, layout int) (suite testbin.Suite, err error) {
	listed, err := t.list(ctx, packages...)
	if err != nil {
		return suite, err
	}
	timeout, parseErr := time.ParseDuration(t.goFlags(ctx).last("-timeout"))
	if parseErr != nil {
		timeout = testbin.Timeout
	} else if timeout <= 0 {
		timeout = 1000 * time.Hour // to go test, that means no limit
	}
	suite.Units = benchfmt.UnitMetadataMap{}
	for _, pkg := range listed {
		if !mayHaveBenchmarks(pkg.Dir, slices.Concat(pkg.TestGoFiles, pkg.XTestGoFiles)) {
			continue
		}
		program, err := t.linkTests(ctx, pkg.ImportPath, layout)
		if err != nil {
			return suite, err
		}
		t.Settings["pkg"] = cmp.Or(t.Settings["pkg"], pkg.ImportPath)
		binary := testbin.Binary{
			Owner: t.Name, Hint: t.revision.hint(), Package: pkg.ImportPath, Dir: pkg.Dir,
			Command: []string{program}, Env: t.Env, Scratch: t.Scratch, Timeout: timeout,
		}
		if err := suite.Add(ctx, binary, pattern); err != nil {
			return suite, err
		}
	}
	return suite, nil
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

// SameTests reports whether the test binaries of a package on each side must run alike: they have
// the same settings and data, and are the same but for their paths.
func (s Sides) SameTests(ctx context.Context, packages [2]string) (bool, error) {
	if !slices.Equal(s[0].Env, s[1].Env) || s[0].revision != nil && s[0].revision.dataChanged() {
		return false, nil
	}
	var files [2][]byte
	err := s.each(func(side int, tree *Tree) error {
		const layout = 1 // any but the default, in which a program has a build ID
		program, err := tree.linkTests(ctx, packages[side], layout, "-trimpath")
		if err != nil {
			return err
		}
		defer os.Remove(program)
		files[side], err = os.ReadFile(program)
		return err
	})
	return bytes.Equal(files[0], files[1]), err
}
