package build

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"
)

// At returns the tree as a git revision has it, in a copy under Scratch. The
// checkout, its index included, is only read.
func (t Tree) At(ctx context.Context, revision string) (*Tree, error) {
	top, err := t.run(ctx, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("a revision needs a git checkout: %w", err)
	}
	prefix, _ := t.run(ctx, "git", "rev-parse", "--show-prefix")
	t.Commit, err = t.run(ctx, "git", "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("%q is not a git revision", revision)
	}
	copied := filepath.Join(t.Scratch, "old")
	git := Tree{Dir: top, Scratch: t.Scratch, Env: []string{"GIT_INDEX_FILE=" + filepath.Join(t.Scratch, "index")}}
	if _, err := git.run(ctx, "git", "-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", t.Commit); err != nil {
		return nil, err
	}
	if _, err := git.run(ctx, "git", "checkout-index", "--all", "--prefix="+copied+"/"); err != nil {
		return nil, err
	}
	t.Name, t.Dir = revision, filepath.Join(copied, prefix)
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return nil, err
	}
	module, inside := strings.CutPrefix(moduleOf(t.Dir), copied)
	if !inside {
		return &t, nil
	}
	return &t, fixReplacements(filepath.Join(copied, module), filepath.Join(top, module))
}

// fixReplacements makes a copied module's "replace ... => ../bfslab" lead where
// the original's does, if that is outside the copy.
func fixReplacements(copied, original string) error {
	path := filepath.Join(copied, "go.mod")
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(path, text, nil)
	if err != nil {
		return err
	}
	for _, r := range file.Replace {
		_, missing := os.Stat(filepath.Join(copied, r.New.Path, "go.mod"))
		if strings.HasPrefix(r.New.Path, ".") && missing != nil {
			file.AddReplace(r.Old.Path, r.Old.Version, filepath.Join(original, r.New.Path), "") // this never fails
		}
	}
	return os.WriteFile(path, modfile.Format(file.Syntax), 0o666)
}

// Present returns impls as a copy of tree has them: without the packages that
// its revision lacks, and with absolute folders leading into the copy.
func (t *Tree) Present(tree *Tree, impls []string) (present []string) {
	for _, impl := range impls {
		if relative, err := filepath.Rel(tree.Dir, impl); err == nil && filepath.IsAbs(impl) {
			impl = "./" + relative
		}
		if files, _ := fs.Glob(os.DirFS(filepath.Join(t.Dir, impl)), "*.go"); !IsPackage(impl) || len(files) > 0 {
			present = append(present, impl)
		}
	}
	return present
}
