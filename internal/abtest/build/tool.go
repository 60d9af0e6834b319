package build

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/lists"
)

// A tool is go or git, with the folder that it runs in and its added settings.
type tool struct {
	name, dir string
	env       []string
	stderr    io.Writer // if it is set, it gets what the tool says there, and the error does not
}

// with returns the tool with one more setting.
func (t tool) with(setting string) tool {
	t.env = slices.Concat(t.env, []string{setting})
	return t
}

// gitLocationVars are the settings that tie git to one repository, as they do in a hook.
var gitLocationVars = regexp.MustCompile(`^GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE)=`)

// run returns what the tool prints.
func (t tool) run(ctx context.Context, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	command := child.Command
	if t.name == "git" { // its filters, and a partial clone's fetches, may need a password
		command = child.Interactive
	}
	cmd := command(ctx, t.name, args...)
	cmd.Dir = t.dir
	cmd.Stdout = &stdout
	cmd.Stderr = cmp.Or[io.Writer](t.stderr, &stderr)
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), gitLocationVars.MatchString), t.env...)
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && stderr.Len() > 0:
		return "", &child.ToolError{Output: stderr.String()}
	}
	return strings.TrimSpace(stdout.String()), err
}

// gitAtTop returns git at the top of the checkout that holds dir. With only
// GIT_DIR set, git takes any folder for the top, so that is the last resort.
func gitAtTop(ctx context.Context, dir string) (tool, error) {
	git := tool{name: "git", dir: dir}
	_, findErr := git.run(ctx, "rev-parse", "--show-toplevel")
	if findErr != nil || os.Getenv("GIT_WORK_TREE") != "" {
		git.env = lists.Filter(os.Environ(), gitLocationVars.MatchString)
	}
	places, err := git.run(ctx, "rev-parse", "--absolute-git-dir", "--show-toplevel")
	if err != nil {
		return tool{}, err
	}
	gitDir, top, _ := strings.Cut(places, "\n")
	return gitIn(gitDir, filepath.Clean(top)), nil
}

// gitIn returns git for a repository and its work tree.
func gitIn(gitDir, workTree string) tool {
	return tool{name: "git", dir: workTree, env: []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + workTree}}
}

// commitOf returns the commit that a user's revision names.
func commitOf(ctx context.Context, git tool, name string) (string, error) {
	other, wantsBase := strings.CutSuffix(name, "...")
	// It takes two steps, since :/text would take a suffix for more text.
	commit := objectOf(ctx, git, objectOf(ctx, git, other)+"^{commit}")
	if commit == "" || strings.Contains(commit, "\n") {
		return "", missingCommit(ctx, git, fmt.Sprintf("%q is not a git revision", other))
	}
	if !wantsBase {
		return commit, nil
	}
	base, err := git.run(ctx, "merge-base", commit, "HEAD")
	if err != nil {
		return "", missingCommit(ctx, git, fmt.Sprintf("%q and HEAD have no merge base", other))
	}
	return base, nil
}

// objectOf returns the object that a name stands for, or "".
func objectOf(ctx context.Context, git tool, name string) string {
	object, _ := git.run(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", name)
	return object
}

// missingCommit returns the error for a commit that was not found. A shallow clone is the usual cause.
func missingCommit(ctx context.Context, git tool, cause string) error {
	shallow, _ := git.run(ctx, "rev-parse", "--is-shallow-repository")
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if shallow == "true" {
		cause += " in this shallow clone; git fetch --unshallow gets the rest of the history"
	}
	return errors.New(cause)
}
