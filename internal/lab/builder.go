package lab

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"golang.org/x/mod/modfile"
)

// A builder builds the workers of one side.
type builder struct {
	tree  *build.Tree
	names []string        // of the chosen solvers
	users []build.Package // those that are users' packages, each under its solver's name
}

// newBuilders lets the new side name each solver, so that a name means one folder on both sides.
func newBuilders(ctx context.Context, sides build.Sides, impls []string) (builders oldnew.Pair[*builder], err error) {
	builders.New = &builder{tree: sides.New}
	if sides.Compares() {
		builders.Old = &builder{tree: sides.Old}
	}
	for _, impl := range impls {
		name, err := builders.New.addSolver(ctx, impl, "")
		if err != nil {
			return builders, err
		}
		if builders.Old == nil {
			continue
		}
		if _, err := builders.Old.addSolver(ctx, impl, name); err != nil {
			return builders, err
		}
	}
	return builders, nil
}

// program builds a worker in a layout, and asks it for its solvers.
func (b *builder) program(ctx context.Context, layout int) (client.Program, error) {
	path, err := b.link(ctx, layout)
	if err != nil {
		return client.Program{}, err
	}
	p := client.Program{Name: b.tree.Name, Command: []string{path}, Env: b.tree.Env, Scratch: b.tree.Scratch, NeedsValidation: true}
	err = p.FindSolvers(ctx, b.names)
	return p, err
}

// link builds a worker in a layout, and returns its path.
func (b *builder) link(ctx context.Context, layout int) (path string, err error) {
	virtualDir := filepath.Join(b.parentDir(), "bfslab_worker")
	path, err = b.tree.BuildSource(ctx, virtualDir, b.sources(layout), layout)
	if err != nil && strings.Contains(err.Error(), "-mod=vendor") {
		err = fmt.Errorf("to run the lab's solvers here, import %s/impls in a test and run go mod vendor; %w", settings.Module, err)
	}
	return path, err
}

// parentDir returns the folder under which the worker's package stands: a
// user's, if that is an internal package, which it could not import otherwise.
func (b *builder) parentDir() string {
	for _, user := range b.users {
		if strings.Contains(user.ImportPath, "/internal") {
			return user.Dir
		}
	}
	return b.tree.Dir
}

// sources returns a worker's files: those of package worker, as package main, and a main function.
func (b *builder) sources(layout int) map[string]string {
	sources := map[string]string{"main.go": b.mainSource(layout)}
	names, _ := fs.Glob(worker.Source, "*") // the pattern is valid
	for _, name := range names {
		text, _ := worker.Source.ReadFile(name) // it is embedded
		sources[name] = strings.Replace(string(text), "package worker\n", "package main\n", 1)
	}
	if !b.hasLabSolvers() {
		delete(sources, "impls.go")
	}
	return sources
}

// mainSource returns a worker's main function. Where bfslab itself is the worker, Serve does the same.
func (b *builder) mainSource(layout int) string {
	var imports, solvers, setUp string
	for i, user := range b.users {
		imports += fmt.Sprintf("import user%d %q\n", i, user.ImportPath)
		solvers += fmt.Sprintf("UserSolver[user%d.Solver](%q), ", i, user.Name)
	}
	if b.hasLabSolvers() {
		solvers = "append(LabSolvers(), " + solvers + ")..."
	}
	if layout == build.DefaultLayout && b.canImportExtras() {
		imports += fmt.Sprintf("import %q\n", settings.Module+"/"+extrasDir)
		setUp = "w.Kernel = extras.Kernel()\nw.Profiler = extras.StartProfile"
	}
	return fmt.Sprintf("package main\n%sfunc main() {\nw := New(%s)\n%s\nw.Serve()\n}\n", imports, solvers, setUp)
}

const extrasDir = "internal/lab/worker/extras"

// canImportExtras is true in a checkout of the lab that has that package. Old revisions lack it.
func (b *builder) canImportExtras() bool {
	checkout := checkoutOf(b.tree.Dir)
	if checkout == "" {
		return false
	}
	_, err := os.Stat(filepath.Join(checkout, extrasDir))
	return err == nil
}

// hasLabSolvers is false where only a user's are chosen, whose vendor folder may lack the lab's.
func (b *builder) hasLabSolvers() bool {
	isLabSolver := func(name string) bool { return !b.hasUserSolver(name) }
	return len(b.users) == 0 || slices.ContainsFunc(b.names, isLabSolver)
}

// checkoutOf returns the top of the checkout of the lab that holds dir, or "".
func checkoutOf(dir string) string {
	root := settings.ModuleRoot(dir)
	text, _ := os.ReadFile(filepath.Join(root, "go.mod")) // a file that cannot be read names no module
	if modfile.ModulePath(text) != settings.Module {
		return ""
	}
	return root
}
