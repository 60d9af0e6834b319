package build

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/internal/lists"
)

// A revision is a second checkout of a commit, with its submodules.
type revision struct {
	top, copy string          // the checkout's top folder, and the copy's
	dir       string          // the working tree's Dir
	goEnv     []string        // the settings that keep the go tool in the copy
	ignored   []string        // the files and whole folders that the checkout has and git ignores, relative to top
	replaced  map[string]bool // the paths that takeWorkingTests has replaced, or nil if it has not run
	stderr    io.Writer       // see Tree.Stderr
}

// AtRevision returns the tree as it was at a git revision, which as A... is the merge base
// of A and HEAD. env are its settings. The user's working tree and index are not changed.
func (t *Tree) AtRevision(ctx context.Context, name string, env []string) (*Tree, error) {
	git, err := gitAtTop(ctx, t.Dir)
	if err != nil {
		return nil, fmt.Errorf("a revision needs a git checkout: %w", err)
	}
	commit, err := commitOf(ctx, git, name)
	if err != nil {
		return nil, err
	}
	r := &revision{top: git.dir, dir: realPath(t.Dir), copy: filepath.Join(t.Scratch, "old"), stderr: t.Stderr}
	files, err := r.extract(ctx, git, commit, r.copy)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		relative, _ := within(r.copy, file)
		if err := r.redirectFile(filepath.Join(r.top, relative)); err != nil {
			return nil, err
		}
	}
	old := &Tree{Name: name, Dir: r.inCopy(r.dir), Env: env, Commit: commit, Scratch: t.Scratch, revision: r}
	r.goEnv, err = r.goSettings(ctx, &Tree{Dir: t.Dir, Env: env, Scratch: t.Scratch})
	if err != nil {
		return nil, err
	}
	return old, os.MkdirAll(old.Dir, 0o777) // the revision may lack the user's folder
}

// extract checks a commit out in copyDir, with its submodules, and returns the paths of its files.
// git runs in the user's checkout of that repository or, if there is none, in copyDir.
func (r *revision) extract(ctx context.Context, git tool, commit, copyDir string) (files []string, err error) {
	if err := r.checkOut(ctx, git, commit, copyDir); err != nil {
		return nil, err
	}
	if err := r.listIgnored(ctx, git); err != nil {
		return nil, err
	}
	entries, err := git.run(ctx, "ls-tree", "-r", "-z", commit)
	if err != nil {
		return nil, err
	}
	for _, entry := range splitNull(entries) {
		about, path, _ := strings.Cut(entry, "\t")
		files = append(files, filepath.Join(copyDir, path))
		subCommit, isSubmodule := strings.CutPrefix(about, "160000 commit ")
		if !isSubmodule {
			continue
		}
		submodule, found := findSubmodule(ctx, git, copyDir, path)
		if !found { // it was never fetched, so a checkout leaves it empty too
			continue
		}
		more, err := r.extract(ctx, submodule, subCommit, filepath.Join(copyDir, path))
		if err != nil {
			return nil, fmt.Errorf("the submodule %s must have its old commit %.7s; git fetch there gets it: %w", path, subCommit, err)
		}
		files = append(files, more...)
	}
	return files, nil
}

// findSubmodule returns git for the submodule that the copy of its parent has at a path.
// The checkout may have moved or removed it since, so it is followed by its name.
func findSubmodule(ctx context.Context, parent tool, parentCopy, path string) (git tool, found bool) {
	pathKey, _ := parent.run(ctx, "config", "--file", filepath.Join(parentCopy, ".gitmodules"),
		"--name-only", "--fixed-value", "--get-regexp", `\.path$`, path)
	pathNow, _ := parent.run(ctx, "config", "--file", ".gitmodules", "--get", pathKey)
	dir := filepath.Join(parent.dir, cmp.Or(pathNow, path))
	gitDir := filepath.Join(dir, ".git")
	if !exists(gitDir) && pathKey != "" {
		name := strings.TrimSuffix(strings.TrimPrefix(pathKey, "submodule."), ".path")
		gitDir, _ = parent.run(ctx, "rev-parse", "--git-path", "modules/"+name)
		dir = filepath.Join(parentCopy, path)
	}
	return gitIn(gitDir, dir), exists(gitDir)
}

// listIgnored adds what git ignores in the user's checkout of one repository.
func (r *revision) listIgnored(ctx context.Context, git tool) error {
	if _, isRemovedSubmodule := within(r.copy, git.dir); isRemovedSubmodule {
		return nil
	}
	listed, err := git.run(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	for _, path := range splitNull(listed) {
		relative, _ := within(r.top, filepath.Join(git.dir, path))
		r.ignored = append(r.ignored, relative)
	}
	return nil
}

func splitNull(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == 0 })
}

func (r *revision) hasWorkingTests() bool { return r.replaced != nil }

// hint returns what may explain a failure of a revision, or "".
func (r *revision) hint() string {
	if r == nil {
		return ""
	}
	var causes []string
	if r.hasWorkingTests() {
		causes = append(causes, "it has the working tree's tests, which may need the new code")
	}
	if missing := r.missing(); len(missing) > 0 {
		causes = append(causes, "it lacks files that git ignores, such as "+someOf(missing))
	}
	if causes == nil {
		return ""
	}
	return " (" + strings.Join(causes, "; ") + ")"
}

// missing returns what git ignores and the copy lacks.
func (r *revision) missing() []string {
	return lists.Filter(r.ignored, func(path string) bool { return !exists(filepath.Join(r.copy, path)) })
}

func someOf(paths []string) string {
	const most = 5
	return strings.Join(paths[:min(len(paths), most)], ", ")
}
