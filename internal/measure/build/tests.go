package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/measure/testbin"
)

// Suite builds the test binaries of some packages in a layout, and finds their
// benchmarks. pattern and packages mean what they do to go test -bench.
func (t *Tree) Suite(ctx context.Context, pattern string, packages []string, layout int) (*testbin.Suite, error) {
	// With -e, a package that a revision lacks is no error.
	args := []string{fmt.Sprint("-e=", t.revision != nil), "-json=ImportPath,Dir,TestGoFiles,XTestGoFiles", "--"}
	for _, pkg := range packages {
		args = append(args, t.packagePattern(pkg))
	}
	listed, err := t.goTool(ctx, "list", args...)
	if err != nil {
		return nil, fmt.Errorf("%s does not build%s: %w", t.Name, t.revision.hint(), err)
	}
	timeout, notGiven := time.ParseDuration(t.goFlags(ctx).last("-timeout"))
	if notGiven != nil {
		timeout = testbin.Timeout
	} else if timeout <= 0 {
		timeout = 1000 * time.Hour // to go test, that means no limit
	}
	suite := new(testbin.Suite)
	for decoder := json.NewDecoder(strings.NewReader(listed)); decoder.More(); {
		var pkg struct {
			ImportPath, Dir           string
			TestGoFiles, XTestGoFiles []string
		}
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		if !mayHaveBenchmarks(pkg.Dir, slices.Concat(pkg.TestGoFiles, pkg.XTestGoFiles)) {
			continue
		}
		binary, err := t.LinkTests(ctx, testbin.Binary{
			Name: t.Name, Hint: t.revision.hint(), Package: pkg.ImportPath, ImportPath: pkg.ImportPath, Dir: pkg.Dir,
			Env: t.Env, Scratch: t.Scratch, Timeout: timeout,
		}, layout)
		if err != nil {
			return nil, err
		}
		if err := suite.Add(ctx, binary, pattern); err != nil {
			return nil, err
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

// LinkTests returns a test binary in another layout. It keeps its paths, by which some tests find their data.
func (t *Tree) LinkTests(ctx context.Context, binary testbin.Binary, layout int) (testbin.Binary, error) {
	program, err := t.link(ctx, binary.ImportPath, layout, "test", "-c", "-vet=off")
	binary.Command = []string{program}
	return binary, err
}

// SameTests reports whether two trees' test binaries must run alike: they have the same
// settings and data, and are the same but for their paths.
func SameTests(ctx context.Context, trees [2]*Tree, binaries [2]testbin.Binary) (bool, error) {
	if !slices.Equal(trees[0].Env, trees[1].Env) || trees[0].revision != nil && trees[0].revision.otherData {
		return false, nil
	}
	var files [2][]byte
	err := Both(func(side int) error {
		const layout = 1 // any but 0, in which a program has a build ID
		program, err := trees[side].link(ctx, binaries[side].ImportPath, layout, "test", "-c", "-vet=off", "-trimpath")
		if err != nil {
			return err
		}
		defer os.Remove(program)
		files[side], err = os.ReadFile(program)
		return err
	})
	return bytes.Equal(files[0], files[1]), err
}
