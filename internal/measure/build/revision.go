package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A revision is a copy of all that git has of a commit, submodules too.
type revision struct {
	top, copy   string   // the checkout's top folder, and the copy's
	dir         string   // the working tree's Dir
	ignored     []string // what the checkout has and git ignores
	dataChanged bool     // a file that a benchmark may read is not as in the working tree
}

// At returns the tree as it was at a git revision, which as A... is the merge base
// of A and HEAD. env are its settings. The checkout, its index included, is only read.
func (t *Tree) At(ctx context.Context, name string, env []string) (*Tree, error) {
	git, err := t.repository(ctx)
	if err != nil {
		return nil, fmt.Errorf("a revision needs a git checkout: %w", err)
	}
	commit, err := git.commitOf(ctx, name)
	if err != nil {
		return nil, err
	}
	r := &revision{top: git.Dir, dir: realPath(t.Dir), copy: filepath.Join(t.Scratch, "old")}
	ignored, _ := git.run(ctx, "git", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	r.ignored = splitNull(ignored)
	testdata, _ := git.run(ctx, "git", "ls-files", "-z", "--cached", "--others", "--", "*testdata/*")
	files, err := r.extract(ctx, git, commit)
	if err != nil {
		return nil, err
	}
	r.dataChanged = slices.ContainsFunc(slices.Concat(files, splitNull(testdata)), r.isChangedData)
	for _, file := range files {
		if err := r.redirectFile(file); err != nil {
			return nil, err
		}
	}
	old := &Tree{Name: name, Dir: r.inCopy(r.dir), Env: env, Commit: commit, Scratch: t.Scratch, revision: r}
	old.toolEnv, err = r.goSettings(ctx, &Tree{Dir: t.Dir, Env: env, Scratch: t.Scratch})
	return old, cmp.Or(err, os.MkdirAll(old.Dir, 0o777))
}

// repository returns a tree in which to run git, at the top of t's checkout. With only
// GIT_DIR set, git takes any folder for the top, so that is the last resort.
func (t *Tree) repository(ctx context.Context) (*Tree, error) {
	given := slices.DeleteFunc(os.Environ(), func(setting string) bool { return !gitLocationVars.MatchString(setting) })
	git := &Tree{Dir: t.Dir, Scratch: t.Scratch}
	_, findErr := git.run(ctx, "git", "rev-parse", "--show-toplevel")
	if findErr != nil || os.Getenv("GIT_WORK_TREE") != "" {
		git.toolEnv = given
	}
	places, err := git.run(ctx, "git", "rev-parse", "--absolute-git-dir", "--show-toplevel")
	gitDir, top, _ := strings.Cut(places, "\n")
	git.Dir, git.toolEnv = filepath.Clean(top), []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + top}
	return git, err
}

// commitOf returns the commit that a user's revision names.
func (t *Tree) commitOf(ctx context.Context, name string) (string, error) {
	verify := func(name string) string {
		object, _ := t.run(ctx, "git", "rev-parse", "--quiet", "--verify", "--end-of-options", name)
		return object
	}
	other, wantsBase := strings.CutSuffix(name, "...")
	// It takes two steps, since :/text would take a suffix for more text.
	commit := verify(verify(other) + "^{commit}")
	why := fmt.Sprintf("%q is not a git revision", other)
	if commit != "" && wantsBase {
		commit, _ = t.run(ctx, "git", "merge-base", commit, "HEAD")
		why = fmt.Sprintf("%q and HEAD have no merge base", other)
	}
	if commit != "" && !strings.Contains(commit, "\n") {
		return commit, nil
	}
	shallow, _ := t.run(ctx, "git", "rev-parse", "--is-shallow-repository")
	if shallow == "true" {
		why += " in this shallow clone; git fetch --unshallow gets the rest of the history"
	}
	return "", cmp.Or(ctx.Err(), errors.New(why))
}

// extract copies a commit of the repository at git.Dir, and of its submodules in
// turn. It returns the paths that the files have in the checkout.
func (r *revision) extract(ctx context.Context, git *Tree, commit string) (files []string, err error) {
	index := filepath.Join(git.Scratch, "index")
	defer os.Remove(index)
	git.toolEnv = append(git.toolEnv, "GIT_INDEX_FILE="+index)
	var entries string
	for _, args := range [][]string{
		{"-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", "--no-recurse-submodules", commit},
		{"checkout-index", "--all", "--prefix=" + r.inCopy(git.Dir) + "/"},
		{"ls-tree", "-r", "-z", commit},
	} {
		entries, err = git.run(ctx, "git", args...)
		if err != nil {
			return nil, err
		}
	}
	for _, entry := range splitNull(entries) {
		about, path, _ := strings.Cut(entry, "\t")
		path = filepath.Join(git.Dir, path)
		files = append(files, path)
		subCommit, isSubmodule := strings.CutPrefix(about, "160000 commit ")
		if !isSubmodule || !exists(filepath.Join(path, ".git")) {
			continue
		}
		more, err := r.extract(ctx, &Tree{Dir: path, Scratch: git.Scratch}, subCommit)
		if err != nil {
			return nil, fmt.Errorf("the submodule %s must have its old commit %.7s; git fetch there gets it: %w", path, subCommit, err)
		}
		files = append(files, more...)
	}
	return files, nil
}

var notData = regexp.MustCompile(`\.(go|s|md)$|\bgo\.(mod|sum|work)$`)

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
