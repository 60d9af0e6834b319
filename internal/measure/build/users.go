package build

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/workload"
)

// IsPackage reports whether an --impl is a folder, and not one of the lab's names.
func IsPackage(impl string) bool { return impl == "." || strings.ContainsAny(impl, `/\`) }

// addUserSolver puts the package in dir into the workers, and returns its solver's
// name. That is "" if the tree is a revision that lacks the package.
func (t *Tree) addUserSolver(ctx context.Context, dir string) (name string, err error) {
	pattern := dir
	if !filepath.IsAbs(dir) && !strings.HasPrefix(dir, ".") {
		pattern = "./" + dir
	}
	listed, err := t.list(ctx, pattern)
	switch {
	case err != nil:
		return "", err
	case len(listed) != 1 || strings.Contains(dir, "..."):
		return "", fmt.Errorf("%s: %s is not one Go package", t.Name, dir)
	case t.revision != nil && len(listed[0].GoFiles) == 0:
		return "", nil
	case listed[0].Name == "main":
		return "", fmt.Errorf("%s: %s is a program, which cannot be imported; move its Solver to a package of its own", t.Name, dir)
	case !declaresSolver(listed[0]):
		return "", fmt.Errorf("%s: %s has no type Solver; it needs one with a method Escape, Treasure or both", t.Name, dir)
	}
	user := listed[0]
	if i := slices.IndexFunc(t.users, func(other goPackage) bool { return other.Dir == user.Dir }); i >= 0 {
		return t.users[i].Name, nil
	}
	user.Name = workload.UniqueName(user.Name, t.isTaken) // a copy of ring must not pass for ring
	t.users = append(t.users, user)
	return user.Name, nil
}

func (t *Tree) isTaken(name string) bool {
	_, err := impls.New(name)
	return err == nil || t.hasUserSolver(name)
}

func (t *Tree) hasUserSolver(name string) bool {
	return slices.ContainsFunc(t.users, func(user goPackage) bool { return user.Name == name })
}

// declaresSolver leaves files that do not parse for the compiler to explain.
func declaresSolver(pkg goPackage) bool {
	return slices.ContainsFunc(pkg.GoFiles, func(name string) bool {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, 0)
		return err != nil || file.Scope.Lookup("Solver") != nil
	})
}

// workerParent returns the folder under which the worker's package stands: a
// user's, if that is an internal package, which it could not import otherwise.
func (t *Tree) workerParent() string {
	for _, user := range t.users {
		if strings.Contains(user.ImportPath, "/internal") {
			return user.Dir
		}
	}
	return t.Dir
}
