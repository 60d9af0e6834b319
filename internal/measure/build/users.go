package build

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/workload"
)

// A userSolver is a user's package with a type Solver.
type userSolver struct{ name, importPath, dir string }

// IsPackage reports whether an --impl is a folder, and not one of the lab's names.
func IsPackage(impl string) bool { return impl == "." || strings.ContainsAny(impl, `/\`) }

// add puts the package in dir into the workers, and returns its solver's name.
// That is "" if the tree is a revision that lacks the package.
func (t *Tree) add(ctx context.Context, dir string) (name string, err error) {
	pattern := dir
	if !filepath.IsAbs(dir) && !strings.HasPrefix(dir, ".") {
		pattern = "./" + dir
	}
	pattern = t.packagePattern(pattern)
	files, _ := fs.Glob(os.DirFS(resolve(t.Dir, pattern)), "*.go")
	if t.revision != nil && len(files) == 0 {
		return "", nil
	}
	const lines = `{{.Name}}{{"\n"}}{{.ImportPath}}{{"\n"}}{{.Dir}}{{range .GoFiles}}{{"\n"}}{{.}}{{end}}`
	listed, err := t.goTool(ctx, "list", "-f", lines, pattern)
	if err != nil {
		return "", fmt.Errorf("%s: %s does not build%s: %w", t.Name, dir, t.revision.hint(), err)
	}
	fields := strings.Split(listed, "\n")
	if len(fields) < 3 || strings.Contains(dir, "...") {
		return "", fmt.Errorf("%s: %s is not one Go package", t.Name, dir)
	}
	user := userSolver{fields[0], fields[1], fields[2]}
	if user.name == "main" {
		return "", fmt.Errorf("%s: %s is a program, which cannot be imported; move its Solver to a package of its own", t.Name, dir)
	}
	if !declaresSolver(user.dir, fields[3:]) {
		return "", fmt.Errorf("%s: %s has no type Solver; it needs one with a method Escape, Treasure or both", t.Name, dir)
	}
	if i := slices.IndexFunc(t.users, func(other userSolver) bool { return other.dir == user.dir }); i >= 0 {
		return t.users[i].name, nil
	}
	user.name = workload.Untaken(user.name, t.isTaken) // a copy of ring must not pass for ring
	t.users = append(t.users, user)
	return user.name, nil
}

func (t *Tree) isTaken(name string) bool {
	_, err := impls.New(name)
	return err == nil || t.hasUserSolver(name)
}

func (t *Tree) hasUserSolver(name string) bool {
	return slices.ContainsFunc(t.users, func(user userSolver) bool { return user.name == name })
}

// declaresSolver leaves files that do not parse for the compiler to explain.
func declaresSolver(dir string, files []string) bool {
	return slices.ContainsFunc(files, func(name string) bool {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, 0)
		return err != nil || file.Scope.Lookup("Solver") != nil
	})
}

// workerParent returns the folder under which the worker's package stands: a
// user's, if that is an internal package, which it could not import otherwise.
func (t *Tree) workerParent() string {
	for _, user := range t.users {
		if strings.Contains(user.importPath, "/internal") {
			return user.dir
		}
	}
	return t.Dir
}
