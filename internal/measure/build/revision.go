package build

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A revision is a copy of all that git has of a commit, submodules too.
type revision struct {
	top, copy   string      // the checkout's top folder, and the copy's
	dir         string      // the working tree's Dir
	goEnv       []string    // the settings that keep the go tool in the copy
	ignored     []string    // what the checkout has and git ignores
	dataChanged func() bool // a file that a benchmark may read is not as in the working tree
}

// AtRevision returns the tree as it was at a git revision, which as A... is the merge base
// of A and HEAD. env are its settings. The checkout, its index included, is only read.
func (t *Tree) AtRevision(ctx context.Context, name string, env []string) (*Tree, error) {
	git, err := gitAtTop(ctx, t.Dir)
	if err != nil {
		return nil, fmt.Errorf("a revision needs a git checkout: %w", err)
	}
	commit, err := commitOf(ctx, git, name)
	if err != nil {
		return nil, err
	}
	r := &revision{top: git.dir, dir: realPath(t.Dir), copy: filepath.Join(t.Scratch, "old")}
	ignored, _ := git.run(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	r.ignored = splitNull(ignored)
	testdata, _ := git.run(ctx, "ls-files", "-z", "--cached", "--others", "--", "*testdata/*")
	files, err := r.extract(ctx, git, commit)
	if err != nil {
		return nil, err
	}
	r.dataChanged = sync.OnceValue(func() bool { return slices.ContainsFunc(slices.Concat(files, splitNull(testdata)), r.isChangedData) })
	for _, file := range files {
		if err := r.redirectFile(file); err != nil {
			return nil, err
		}
	}
	old := &Tree{Name: name, Dir: r.inCopy(r.dir), Env: env, Commit: commit, Scratch: t.Scratch, revision: r}
	r.goEnv, err = r.goSettings(ctx, &Tree{Dir: t.Dir, Env: env, Scratch: t.Scratch})
	return old, cmp.Or(err, os.MkdirAll(old.Dir, 0o777))
}

// extract copies a commit of the repository at git.dir, and of its submodules in
// turn. It returns the paths that the files have in the checkout.
func (r *revision) extract(ctx context.Context, git tool, commit string) (files []string, err error) {
	index := r.copy + ".index"
	defer os.Remove(index)
	git.env = append(git.env, "GIT_INDEX_FILE="+index)
	var entries string
	for _, args := range [][]string{
		{"-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", "--no-recurse-submodules", commit},
		{"checkout-index", "--all", "--prefix=" + r.inCopy(git.dir) + "/"},
		{"ls-tree", "-r", "-z", commit},
	} {
		entries, err = git.run(ctx, args...)
		if err != nil {
			return nil, err
		}
	}
	for _, entry := range splitNull(entries) {
		about, path, _ := strings.Cut(entry, "\t")
		path = filepath.Join(git.dir, path)
		files = append(files, path)
		subCommit, isSubmodule := strings.CutPrefix(about, "160000 commit ")
		if !isSubmodule || !exists(filepath.Join(path, ".git")) {
			continue
		}
		more, err := r.extract(ctx, tool{name: "git", dir: path}, subCommit)
		if err != nil {
			return nil, fmt.Errorf("the submodule %s must have its old commit %.7s; git fetch there gets it: %w", path, subCommit, err)
		}
		files = append(files, more...)
	}
	return files, nil
}

// notData matches source, and Markdown that is named as README.md is.
var notData = regexp.MustCompile(`\.(go|s)$|\b[A-Z_]+\.md$|\bgo\.(mod|sum|work)$`)

// isChangedData reports whether a file of the checkout is data, and differs in the copy.
func (r *revision) isChangedData(path string) bool {
	relative, _ := within(r.top, resolve(r.top, path))
	if notData.MatchString(relative) && !strings.Contains(relative, "testdata") {
		return false
	}
	old, oldErr := os.ReadFile(filepath.Join(r.copy, relative))
	new, newErr := os.ReadFile(filepath.Join(r.top, relative))
	return (oldErr == nil) != (newErr == nil) || !bytes.Equal(old, new)
}

func splitNull(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}

// hint returns what may explain a failure of a revision, or "".
func (r *revision) hint() string {
	const most = 5
	if r == nil || len(r.ignored) == 0 {
		return ""
	}
	names := strings.Join(r.ignored[:min(len(r.ignored), most)], ", ")
	return " (it has only the files in git, and none that git ignores, such as " + names + ")"
}
