package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// At returns the source as a git revision has it, in a copy under Scratch. The
// checkout, its index included, is only read.
func (s Source) At(ctx context.Context, revision string) (*Source, error) {
	top, err := s.run(ctx, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("a revision needs a git checkout: %w", err)
	}
	prefix, _ := s.run(ctx, "git", "rev-parse", "--show-prefix")
	if s.Commit, err = s.run(ctx, "git", "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}"); err != nil {
		return nil, fmt.Errorf("%q is not a git revision", revision)
	}
	copied := filepath.Join(s.Scratch, "old")
	git := Source{Dir: top, Scratch: s.Scratch, Env: []string{"GIT_INDEX_FILE=" + filepath.Join(s.Scratch, "index")}}
	if _, err := git.run(ctx, "git", "-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", s.Commit); err != nil {
		return nil, err
	} else if _, err := git.run(ctx, "git", "checkout-index", "--all", "--prefix="+copied+"/"); err != nil {
		return nil, err
	}
	s.Dir = filepath.Join(copied, prefix)
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return nil, err
	}
	return &s, s.mendReplacements(ctx, copied, top)
}

// mendReplacements makes a copied go.mod's "replace ... => ../bfslab" lead where
// the original's does, if that is outside the copy.
func (s *Source) mendReplacements(ctx context.Context, copied, top string) error {
	path, err := s.run(ctx, "go", "env", "GOMOD")
	module, inside := strings.CutPrefix(filepath.Dir(path), copied)
	if err != nil || !inside {
		return err
	}
	text, err := s.run(ctx, "go", "mod", "edit", "-json")
	var file struct {
		Replace []struct {
			Old, New struct{ Path, Version string }
		}
	}
	if err == nil {
		err = json.Unmarshal([]byte(text), &file)
	}
	for _, r := range file.Replace {
		if _, missing := os.Stat(filepath.Join(copied, module, r.New.Path, "go.mod")); err == nil && strings.HasPrefix(r.New.Path, ".") && missing != nil {
			old := strings.TrimSuffix(r.Old.Path+"@"+r.Old.Version, "@")
			_, err = s.run(ctx, "go", "mod", "edit", "-replace="+old+"="+filepath.Join(top, module, r.New.Path))
		}
	}
	return err
}

// Present returns impls as a copy of tree has them: without the packages that
// its revision lacks, and with absolute folders leading into the copy.
func (s *Source) Present(tree *Source, impls []string) (present []string) {
	for _, impl := range impls {
		if relative, err := filepath.Rel(tree.Dir, impl); err == nil && filepath.IsAbs(impl) {
			impl = "./" + relative
		}
		if files, _ := fs.Glob(os.DirFS(filepath.Join(s.Dir, impl)), "*.go"); !IsPackage(impl) || len(files) > 0 {
			present = append(present, impl)
		}
	}
	return present
}
