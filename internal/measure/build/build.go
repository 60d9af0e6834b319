// Package build makes workers from source: from the working tree or a revision,
// with any settings, and with a user's packages.
package build

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/measure/child"
	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"golang.org/x/mod/modfile"
)

// A Tree is where and how a worker is built.
type Tree struct {
	Name    string   // for messages, such as "the working tree"
	Dir     string   // in a module that is the lab, or requires it
	Env     []string // KEY=VALUE, for the build and the run
	Commit  string
	Scratch string // a folder for all that is written

	chosen []string
	users  []userSolver
	vetted worker.PassTimes
}

// moduleOf returns the top of the module that holds dir, or "".
func moduleOf(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// Checkout returns the top of the checkout of the lab that holds dir, or "".
func Checkout(dir string) string {
	top := moduleOf(dir)
	text, _ := os.ReadFile(filepath.Join(top, "go.mod"))
	if modfile.ModulePath(text) != settings.Module {
		return ""
	}
	return top
}

// Choose says which solvers the workers will have: the lab's by name, and a
// user's packages by folder. It returns their names.
func (t *Tree) Choose(ctx context.Context, impls []string) (names []string, err error) {
	t.chosen, t.vetted = slices.Clone(impls), worker.PassTimes{}
	for i, impl := range impls {
		if !IsPackage(impl) {
			continue
		}
		t.chosen[i], err = t.add(ctx, impl)
		if err != nil {
			return nil, err
		}
	}
	return t.chosen, nil
}

// Link builds a worker. Each layout but 0 puts its functions in another random
// order. It may be called for several at once.
func (t *Tree) Link(ctx context.Context, layout int) (*worker.Program, error) {
	dir, err := os.MkdirTemp(t.Scratch, "worker")
	if err != nil {
		return nil, err
	}
	// The overlay shows the go tool a folder in the user's module that is not really there.
	virtual, overlay := filepath.Join(t.home(), "bfslab_worker"), filepath.Join(dir, "overlay.json")
	if err := writeOverlay(overlay, virtual, t.main(layout)); err != nil {
		return nil, err
	}
	program := filepath.Join(dir, "worker")
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	// Layout 0 is for profiles, which need paths and lines. The others are for
	// comparing two folders, whose equal code must give equal programs.
	linking := t.ownLinkerFlags()
	if layout != 0 {
		linking += fmt.Sprint(" -s -w -randlayout=", layout)
	}
	trim := fmt.Sprint("-trimpath=", layout != 0)
	_, err = t.run(ctx, "go", "build", trim, "-buildvcs=false", "-overlay", overlay, "-ldflags="+linking, "-o", program, virtual)
	if err != nil {
		return nil, fmt.Errorf("%s does not build: %w", t.Name, err)
	}
	p := &worker.Program{Name: t.Name, Command: []string{program}, Env: t.Env, Commit: t.Commit, Vetted: t.vetted}
	for _, user := range t.users {
		p.Users = append(p.Users, user.name)
	}
	return p, p.Choose(ctx, t.chosen)
}

// main returns the part of a worker's source that is not package runner.
func (t *Tree) main(layout int) string {
	var imports, users, extras string
	for i, user := range t.users {
		imports += fmt.Sprintf("import user%d %q\n", i, user.importPath)
		users += fmt.Sprintf("UserSolver[user%d.Solver](%q), ", i, user.name)
	}
	// Only the lab's own module can import package lab, and an old one lacks it.
	const lab = "internal/measure/runner/lab"
	checkout := Checkout(t.Dir)
	if _, err := os.Stat(filepath.Join(checkout, lab)); err == nil && checkout != "" && layout == 0 {
		imports += fmt.Sprintf("import %q\n", settings.Module+"/"+lab)
		extras = "r.Kernel, r.Profiler = lab.Kernel(), lab.StartProfile"
	}
	return fmt.Sprintf("package main\n%sfunc main() {\nr := New(%s)\n%s\nr.Serve()\n}\n", imports, users, extras)
}

// writeOverlay writes a worker's source beside path, and at path the overlay that puts it in the folder virtual.
func writeOverlay(path, virtual, main string) error {
	sources := map[string]string{"main.go": main}
	names, _ := fs.Glob(runner.Source, "*")
	for _, name := range names {
		text, _ := runner.Source.ReadFile(name) // it is embedded
		sources[name] = strings.Replace(string(text), "package runner\n", "package main\n", 1)
	}
	replace := map[string]string{}
	for name, text := range sources {
		written := filepath.Join(filepath.Dir(path), name)
		replace[filepath.Join(virtual, name)] = written
		if err := os.WriteFile(written, []byte(text), 0o666); err != nil {
			return err
		}
	}
	text, _ := json.Marshal(struct{ Replace map[string]string }{replace}) // strings always marshal
	return os.WriteFile(path, text, 0o666)
}

// ownLinkerFlags returns those in GOFLAGS, which ours would otherwise replace.
func (t *Tree) ownLinkerFlags() string {
	flags := settings.Getenv(t.Env, "GOFLAGS")
	found := regexp.MustCompile(`["']--?ldflags=([^"']*)|--?ldflags=(\S*)`).FindStringSubmatch(flags)
	return strings.Join(found[min(1, len(found)):], "")
}

// run returns what a tool prints.
func (t *Tree) run(ctx context.Context, tool string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := child.Command(ctx, tool, args...)
	cmd.Dir, cmd.Stderr = t.Dir, &stderr
	cmd.Env = slices.Concat(cmd.Environ(), t.Env, []string{"GOTMPDIR=" + t.Scratch, "TMPDIR=" + t.Scratch})
	output, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case err != nil && stderr.Len() > 0:
		return "", &child.ToolError{Output: stderr.String()}
	}
	return strings.TrimSpace(string(output)), err
}
