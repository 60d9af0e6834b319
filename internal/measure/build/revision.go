package build

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A revision is a copy of all that git has of a commit, submodules too.
type revision struct {
	top, copy string   // the checkout's top folder, and the copy's
	dir       string   // the working tree's Dir
	goEnv     []string // the settings that keep the go tool in the copy
	ignored   []string // what the checkout has and git ignores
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
	return old, cmp.Or(err, os.MkdirAll(old.Dir, 0o777))
}

// extract checks a commit out in copyDir, with its submodules, and returns the paths of its files.
// git runs in the user's checkout of that repository or, if there is none, in copyDir.
func (r *revision) extract(ctx context.Context, git tool, commit, copyDir string) (files []string, err error) {
	index := r.copy + ".index"
	defer os.Remove(index)
	inCheckout := git.with("GIT_INDEX_FILE=" + index)
	inCopy := inCheckout.with("GIT_WORK_TREE=" + copyDir)
	inCopy.dir = copyDir
	os.MkdirAll(copyDir, 0o777) // if that fails, so does git
	_, readErr := inCopy.run(ctx, "-c", "core.splitIndex=false", "read-tree", "--no-sparse-checkout", "--no-recurse-submodules", commit)
	_, checkoutErr := inCopy.run(ctx, "checkout-index", "--all")
	entries, listErr := inCopy.run(ctx, "ls-tree", "-r", "-z", commit)
	if err := cmp.Or(readErr, checkoutErr, listErr); err != nil {
		return nil, err
	}
	if err := matchLineEnds(ctx, inCheckout, copyDir); err != nil {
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
	return tool{"git", dir, []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + dir}}, exists(gitDir)
}

// matchLineEnds gives the files in copyDir the line ends that they have in the checkout. Where
// git converts line ends, a file that an editor saved is unchanged to git, and yet differs from a fresh copy.
func matchLineEnds(ctx context.Context, git tool, copyDir string) error {
	autoCRLF, _ := git.run(ctx, "config", "--type=bool-or-str", "--default=false", "core.autocrlf")
	entries, err := git.run(ctx, "ls-files", "-z", "--eol")
	for _, entry := range splitNull(entries) {
		about, path, _ := strings.Cut(entry, "\t")
		words := strings.Fields(about) // such as i/lf w/crlf attr/text: in the commit, in the checkout, and the attribute
		isConverted := slices.Contains([]string{"attr/text", "attr/text=auto"}, words[2]) || autoCRLF != "false" && words[2] == "attr/"
		lineEnd := map[string]string{"w/lf": "\n", "w/crlf": "\r\n"}[words[1]]
		if !isConverted || words[0] != "i/lf" || lineEnd == "" {
			continue
		}
		text, err := os.ReadFile(filepath.Join(copyDir, path))
		if err != nil {
			return err
		}
		text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		text = bytes.ReplaceAll(text, []byte("\n"), []byte(lineEnd))
		if err := os.WriteFile(filepath.Join(copyDir, path), text, 0o666); err != nil {
			return err
		}
	}
	return err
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
