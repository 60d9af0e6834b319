package build

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// checkOut makes copyDir a checkout of one repository's commit, without its submodules. git is the user's
// repository, whose configuration has the filters, and which fetches what a partial clone lacks.
func (r *revision) checkOut(ctx context.Context, git tool, commit, copyDir string) error {
	if err := makeRepository(ctx, git, commit, copyDir); err != nil {
		return err
	}
	if r.stderr != nil && lacksObjects(ctx, git, commit) {
		fmt.Fprintf(r.stderr, "bfslab: fetching the files of %.7s that this partial clone lacks\n", commit)
	}
	withCopysIndex := git.with("GIT_INDEX_FILE=" + filepath.Join(copyDir, ".git", "index"))
	inCopy := withCopysIndex.with("GIT_WORK_TREE=" + copyDir)
	inCopy.dir = copyDir
	inCopy.stderr = r.stderr
	// Unlike checkout-index, read-tree -u fetches all the missing files at once.
	_, err := inCopy.run(ctx, "-c", "core.splitIndex=false", "-c", "core.fsmonitor=", "-c", "core.sparseCheckout=false",
		"read-tree", "--reset", "-u", "--no-recurse-submodules", commit)
	if err != nil {
		return fmt.Errorf("git cannot check %.7s out: %w", commit, err)
	}
	return matchLineEnds(ctx, withCopysIndex, copyDir)
}

func lacksObjects(ctx context.Context, git tool, commit string) bool {
	objects, _ := git.run(ctx, "rev-list", "--objects", "--no-walk", "--missing=print", commit) // if that fails, so does the checkout
	return strings.Contains(objects, "\n?")
}

// makeRepository gives copyDir a repository whose HEAD is the commit, since tests may find the project's top
// through .git, or run git. It reads the objects of the user's repository, and writes only its own.
// git clone --shared would copy a shallow clone's objects, and git worktree would write into the user's .git.
func makeRepository(ctx context.Context, git tool, commit, copyDir string) error {
	if err := os.MkdirAll(copyDir, 0o777); err != nil {
		return err
	}
	about, err := git.run(ctx, "rev-parse", "--show-object-format", "--git-path", "objects", "--git-path", "shallow")
	if err != nil {
		return err
	}
	format, paths, _ := strings.Cut(about, "\n")
	objectsDir, shallowFile, _ := strings.Cut(paths, "\n")
	refs, err := git.run(ctx, "for-each-ref", "--format=%(objectname) %(refname)")
	if err != nil {
		return err
	}
	shallow, err := os.ReadFile(resolve(git.dir, shallowFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}

	inCopy := tool{name: "git", dir: copyDir, env: []string{"GIT_DEFAULT_REF_FORMAT=files"}}
	if _, err := inCopy.run(ctx, "init", "--quiet", "--template=", "--object-format="+format); err != nil {
		return err
	}
	for name, text := range map[string]string{
		"objects/info/alternates": resolve(git.dir, objectsDir),
		"shallow":                 strings.TrimSpace(string(shallow)),
		"packed-refs":             refs,
		"HEAD":                    commit,
	} {
		if text == "" {
			continue
		}
		if err := os.WriteFile(filepath.Join(copyDir, ".git", name), []byte(text+"\n"), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// matchLineEnds gives the files in copyDir the line ends that they have in the checkout. Where
// git converts line ends, a file that an editor saved is unchanged to git, and yet differs from a fresh copy.
func matchLineEnds(ctx context.Context, git tool, copyDir string) error {
	autoCRLF, _ := git.run(ctx, "config", "--type=bool-or-str", "--default=false", "core.autocrlf")
	entries, err := git.run(ctx, "ls-files", "-z", "--eol")
	if err != nil {
		return err
	}
	for _, entry := range splitNull(entries) {
		about, path, _ := strings.Cut(entry, "\t")
		lineEnd := convertedLineEnd(about, autoCRLF != "false")
		if lineEnd == "" {
			continue
		}
		if err := setLineEnds(filepath.Join(copyDir, path), lineEnd); err != nil {
			return err
		}
	}
	return nil
}

// convertedLineEnd returns a file's line end in the checkout, or "" if git does not convert it.
// about is what git ls-files --eol says of the file, such as "i/lf w/crlf attr/text".
func convertedLineEnd(about string, hasAutoCRLF bool) string {
	words := strings.Fields(about)
	inCommit := words[0]
	inCheckout := words[1]
	attribute := words[2]
	isDeclaredText := attribute == "attr/text" || attribute == "attr/text=auto"
	isGuessedText := attribute == "attr/" && hasAutoCRLF
	isConverted := (isDeclaredText || isGuessedText) && inCommit == "i/lf"
	if !isConverted {
		return ""
	}
	return map[string]string{"w/lf": "\n", "w/crlf": "\r\n"}[inCheckout]
}

func setLineEnds(path, lineEnd string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\n"), []byte(lineEnd))
	return os.WriteFile(path, text, 0o666)
}
