package lab

import (
	"cmp"
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// This file finds and names the solvers that users give by their folders.

// isPackage reports whether an --impl is a folder, and not one of the lab's names.
func isPackage(impl string) bool { return impl == "." || strings.ContainsAny(impl, `/\`) }

// addSolver puts a solver into the workers, and returns its name. A user's solver gets the given
// name, or else its package's name. A revision may lack that solver, and the result is then "".
func (b *builder) addSolver(ctx context.Context, impl, name string) (string, error) {
	if !isPackage(impl) {
		b.names = append(b.names, impl)
		return impl, nil
	}
	user, err := b.findPackage(ctx, impl)
	if err != nil || user == nil {
		return "", err
	}
	user.Name = cmp.Or(name, b.nameFor(user))
	if !b.hasUserSolver(user.Name) {
		b.users = append(b.users, *user)
	}
	b.names = append(b.names, user.Name)
	return user.Name, nil
}

// findPackage returns the solver's package in dir, or nil if the tree is a revision that lacks it.
func (b *builder) findPackage(ctx context.Context, dir string) (*build.Package, error) {
	pattern := dir
	if !filepath.IsAbs(dir) && !strings.HasPrefix(dir, ".") {
		pattern = "./" + dir
	}
	listed, err := b.tree.Packages(ctx, pattern)
	if err != nil {
		return nil, err
	}
	if len(listed) != 1 || strings.Contains(dir, "...") {
		return nil, fmt.Errorf("%s: %s is not one Go package", b.tree.Name, dir)
	}
	pkg := &listed[0]
	switch {
	case b.tree.IsRevision() && len(pkg.GoFiles) == 0:
		return nil, nil
	case pkg.Name == "main":
		return nil, fmt.Errorf("%s: %s is a program, which cannot be imported; move its Solver to a package of its own", b.tree.Name, dir)
	case !declaresSolver(pkg):
		return nil, fmt.Errorf("%s: %s has no type Solver; it needs one with a method Escape, Treasure or both", b.tree.Name, dir)
	}
	return pkg, nil
}

// nameFor numbers a package's name if another solver has it: a copy of ring must not pass for ring.
func (b *builder) nameFor(user *build.Package) string {
	return workload.UniqueName(user.Name, func(name string) bool {
		_, isInLab := workload.InfoOf(name)
		hasIt := func(other build.Package) bool { return other.Name == name && other.Dir != user.Dir }
		return isInLab || slices.ContainsFunc(b.users, hasIt)
	})
}

func (b *builder) hasUserSolver(name string) bool {
	return slices.ContainsFunc(b.users, func(user build.Package) bool { return user.Name == name })
}

// declaresSolver leaves files that do not parse for the compiler to explain.
func declaresSolver(pkg *build.Package) bool {
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, 0)
		if err != nil || file.Scope.Lookup("Solver") != nil {
			return true
		}
	}
	return false
}
