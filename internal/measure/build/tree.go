// Package build makes workers and test binaries from source: from the working tree
// or a git revision, with any settings, in any layout. It writes only under Tree.Scratch.
package build

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/bfslab/bfslab/internal/measure/child"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"golang.org/x/mod/modfile"
)

// A Tree is where and how programs are built.
type Tree struct {
	Name    string   // for messages, such as "the working tree"
	Dir     string   // where the go tool runs
	Env     []string // KEY=VALUE, for the build and the run
	Commit  string
	Scratch string // a folder for all that is written

	// Prebuilt is the command of a worker that stands in for building one, if it is set.
	Prebuilt []string
	// Settings describe the first program that was built.
	Settings settings.Values

	revision *revision // nil for the working tree
	toolEnv  []string  // more settings, for go and git alone

	Chosen []string // the names of the workers' solvers
	users  []userSolver

	firstLayouts sync.Map // the checksum of each package's first program in a random layout
}

// Checkout returns the top of the checkout of the lab that holds dir, or "".
func Checkout(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		text, err := os.ReadFile(filepath.Join(dir, "go.mod"))
		if modfile.ModulePath(text) == settings.Module {
			return dir
		}
		if err == nil {
			break
		}
	}
	return ""
}

// goFlags are the words of GOFLAGS, each as -name=value.
type goFlags []string

// goFlags returns the user's, from the environment or from go env -w. If the go
// tool cannot tell, it cannot build either, and then says why.
func (t *Tree) goFlags(ctx context.Context) (flags goFlags) {
	line, _ := t.run(ctx, "go", "env", "GOFLAGS")
	for _, word := range regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`).FindAllStringSubmatch(line, -1) {
		flags = append(flags, "-"+strings.TrimLeft(strings.Join(word[1:], ""), "-"))
	}
	return flags
}

// last returns the value of a flag, or "".
func (flags goFlags) last(name string) string { return settings.Last(flags, name) }

// goTool runs a command of the go tool, which must not update go.mod whatever the user's flags say.
func (t *Tree) goTool(ctx context.Context, command string, args ...string) (string, error) {
	flags := t.goFlags(ctx)
	if flags.last("-mod") == "mod" {
		args = slices.Insert(args, 0, "-mod=readonly")
	}
	return t.run(ctx, "go", slices.Insert(args, 0, command)...)
}

// link builds a package with go build or go test, and returns the program, which is in a
// folder of its own. Layout 0 is the linker's usual order of functions, with symbols and lines.
// Any other is a seed for a random order. After the first call, there may be several at once.
func (t *Tree) link(ctx context.Context, pkg string, layout int, command string, args ...string) (program string, err error) {
	dir, err := os.MkdirTemp(t.Scratch, "program")
	if err != nil {
		return "", err
	}
	program = filepath.Join(dir, "worker")
	if command == "test" {
		program = filepath.Join(dir, filepath.Base(pkg)+".test")
	}
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	if layout != 0 {
		// Only the last -ldflags that matches a package counts, so ours go into each of the user's.
		ours := fmt.Sprint(" -s -w -buildid= -randlayout=", layout)
		for _, flag := range slices.Insert(t.goFlags(ctx), 0, "-ldflags=") {
			if strings.HasPrefix(flag, "-ldflags=") {
				args = append(args, flag+ours)
			}
		}
	}
	_, err = t.goTool(ctx, command, append(args, "-buildvcs=false", "-o", program, pkg)...)
	if err != nil {
		return "", fmt.Errorf("%s does not build%s: %w", t.Name, t.revision.hint(), err)
	}
	if layout != 0 {
		err = t.checkLayout(pkg, program)
	}
	if err == nil && t.Settings == nil {
		t.Settings, err = settings.Of(program, t.Commit, t.Env)
	}
	return program, err
}

// checkLayout refuses a random layout that is the same as the first. The intervals
// would then be narrow, and wrong.
func (t *Tree) checkLayout(pkg, program string) error {
	file, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	sum := crc32.ChecksumIEEE(file)
	first, known := t.firstLayouts.LoadOrStore(pkg, sum)
	if known && first == sum {
		return fmt.Errorf("%s: two random layouts gave the same program, so -randlayout does not reach the linker; see go env GOFLAGS", t.Name)
	}
	return nil
}

// gitLocationVars are the settings that tie git to one repository, as they do in a hook.
var gitLocationVars = regexp.MustCompile(`^GIT_(DIR|WORK_TREE|INDEX_FILE)=`)

// run returns what a tool prints.
func (t *Tree) run(ctx context.Context, tool string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := child.Command(ctx, tool, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.Dir, &stdout, &stderr
	inherited := slices.DeleteFunc(cmd.Environ(), gitLocationVars.MatchString)
	cmd.Env = slices.Concat(inherited, t.Env, t.toolEnv, []string{"GOTMPDIR=" + t.Scratch, "TMPDIR=" + t.Scratch})
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && stderr.Len() > 0:
		return "", &child.ToolError{Output: stderr.String()}
	}
	return strings.TrimSpace(stdout.String()), err
}
