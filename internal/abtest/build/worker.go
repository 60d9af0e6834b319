package build

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
)

// Worker builds a worker in a layout, and asks it for its solvers.
func (t *Tree) Worker(ctx context.Context, layout int) (client.Program, error) {
	program, err := t.LinkWorker(ctx, layout)
	if err != nil {
		return client.Program{}, err
	}
	p := client.Program{Name: t.Name, Command: []string{program}, Env: t.Env, Scratch: t.Scratch, NeedsValidation: true}
	err = p.FindSolvers(ctx, t.Solvers)
	return p, err
}

// LinkWorker builds a worker in a layout, and returns its path.
func (t *Tree) LinkWorker(ctx context.Context, layout int) (program string, err error) {
	// The overlay shows the go tool a folder in the user's module that is not really there.
	virtual := filepath.Join(t.workerParent(), "bfslab_worker")
	overlay, err := t.overlayWorker(ctx, virtual, layout)
	if err != nil {
		return "", err
	}
	// Profiles need paths. Without them, equal code in two folders gives equal programs.
	program, err = t.compile(ctx, virtual, layout, "build", fmt.Sprint("-trimpath=", layout != DefaultLayout), "-overlay", overlay)
	if err != nil && strings.Contains(err.Error(), "-mod=vendor") {
		err = fmt.Errorf("to run the lab's solvers here, import %s/impls in a test and run go mod vendor; %w", settings.Module, err)
	}
	return program, err
}

// mainSource returns the part of a worker's source that is not package runner. Where bfslab itself is the worker, the function serve does the same.
func (t *Tree) mainSource(layout int) string {
	var imports, users, extras string
	for i, user := range t.userPackages {
		imports += fmt.Sprintf("import user%d %q\n", i, user.ImportPath)
		users += fmt.Sprintf("UserSolver[user%d.Solver](%q), ", i, user.Name)
	}
	// Only code in the lab's module can import package lab, and old revisions lack that package.
	const lab = "internal/lab/worker/extras"
	checkout := Checkout(t.Dir)
	if _, err := os.Stat(filepath.Join(checkout, lab)); err == nil && checkout != "" && layout == DefaultLayout {
		imports += fmt.Sprintf("import %q\n", settings.Module+"/"+lab)
		extras = "r.Kernel, r.Profiler = extras.Kernel(), extras.StartProfile"
	}
	if t.hasLabSolvers() {
		users = "append(LabSolvers(), " + users + ")..."
	}
	return fmt.Sprintf("package main\n%sfunc main() {\nr := New(%s)\n%s\nr.Serve()\n}\n", imports, users, extras)
}

// hasLabSolvers is false where only a user's are chosen, whose vendor folder may lack the lab's.
func (t *Tree) hasLabSolvers() bool {
	return len(t.userPackages) == 0 || slices.ContainsFunc(t.Solvers, func(name string) bool { return !t.hasUserSolver(name) })
}

// overlayWorker writes a worker's source, and returns the overlay that puts it
// in the folder virtual. The result also holds every entry of the user's overlay.
func (t *Tree) overlayWorker(ctx context.Context, virtual string, layout int) (path string, err error) {
	sources := map[string]string{"main.go": t.mainSource(layout)}
	names, _ := fs.Glob(worker.Source, "*")
	for _, name := range names {
		text, _ := worker.Source.ReadFile(name) // it is embedded
		sources[name] = strings.Replace(string(text), "package worker\n", "package main\n", 1)
	}
	if !t.hasLabSolvers() {
		delete(sources, "impls.go")
	}
	files, err := t.userOverlay(ctx)
	if err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(t.Scratch, "source")
	if err != nil {
		return "", err
	}
	for name, text := range sources {
		files.Replace[filepath.Join(virtual, name)] = filepath.Join(dir, name)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return "", err
		}
	}
	return files.write(dir)
}

// An overlay is the go tool's: for each file that it sees, the file that it reads.
type overlay struct{ Replace map[string]string }

// userOverlay returns the overlay that GOFLAGS names, or an empty overlay.
func (t *Tree) userOverlay(ctx context.Context) (overlay, error) {
	files := overlay{map[string]string{}}
	name := t.goFlags(ctx).last("-overlay")
	if name == "" {
		return files, nil
	}
	text, err := os.ReadFile(resolve(t.Dir, name))
	if err != nil {
		return files, err
	}
	var read overlay
	if err := json.Unmarshal(text, &read); err != nil {
		return files, fmt.Errorf("the overlay %s: %w", name, err)
	}
	maps.Copy(files.Replace, read.Replace)
	return files, nil
}

func (o overlay) write(dir string) (path string, err error) {
	path = filepath.Join(dir, "overlay.json")
	text, _ := json.Marshal(o) // strings always marshal
	return path, os.WriteFile(path, text, 0o666)
}
