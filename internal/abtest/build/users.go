package build

import (
	"cmp"
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// IsPackage reports whether an --impl is a folder, and not one of the lab's names.
func IsPackage(impl string) bool { return impl == "." || strings.ContainsAny(impl, `/\`) }

// addSolver puts a solver into the workers: one of the lab's by its name, or a user's by its
// folder. A user's solver gets the given name, or else its package's name. A revision may lack that solver.
func (t *Tree) addSolver(ctx context.Context, impl, name string) (string, error) {
	if IsPackage(impl) {
		user, err := t.findPackage(ctx, impl)
		if user == nil {
			return "", err
		}
		user.Name = cmp.Or(name, t.nameFor(user))
		if !t.hasUserSolver(user.Name) {
			t.userPackages = append(t.userPackages, *user)
		}
		impl = user.Name
	}
	t.Solvers = append(t.Solvers, impl)
	return impl, nil
}

// findPackage returns the solver's package in dir, or nil if the tree is a revision that lacks it.
func (t *Tree) findPackage(ctx context.Context, dir string) (*goPackage, error) {
	pattern := dir
	if !filepath.IsAbs(dir) && !strings.HasPrefix(dir, ".") {
		pattern = "./" + dir
	}
	listed, err := t.list(ctx, nil, pattern)
	switch {
	case err != nil:
		return nil, err
	case len(listed) != 1 || strings.Contains(dir, "..."):
		return nil, fmt.Errorf("%s: %s is not one Go package", t.Name, dir)
	case t.revision != nil && len(listed[0].GoFiles) == 0:
		return nil, nil
	case listed[0].Name == "main":
		return nil, fmt.Errorf("%s: %s is a program, which cannot be imported; move its Solver to a package of its own", t.Name, dir)
	case !declaresSolver(listed[0]):
		return nil, fmt.Errorf("%s: %s has no type Solver; it needs one with a method Escape, Treasure or both", t.Name, dir)
	}
	return &listed[0], nil
}

// nameFor numbers a package's name if another solver has it: a copy of ring must not pass for ring.
func (t *Tree) nameFor(user *goPackage) string {
	return workload.UniqueName(user.Name, func(name string) bool {
		_, err := impls.New(name)
		hasIt := func(other goPackage) bool { return other.Name == name && other.Dir != user.Dir }
		return err == nil || slices.ContainsFunc(t.userPackages, hasIt)
	})
}

func (t *Tree) hasUserSolver(name string) bool {
	return slices.ContainsFunc(t.userPackages, func(user goPackage) bool { return user.Name == name })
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
	for _, user := range t.userPackages {
		if strings.Contains(user.ImportPath, "/internal") {
			return user.Dir
		}
	}
	return t.Dir
}
