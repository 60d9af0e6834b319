package worker

import (
	"context"
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
)

// An outsider is a user's package with a type Solver.
type outsider struct{ name, importPath, dir string }

// IsPackage reports whether an --impl is a folder, and not one of the lab's names.
func IsPackage(impl string) bool { return impl == "." || strings.ContainsAny(impl, `/\`) }

// add puts the package in dir into the workers, and returns its solver's name.
func (s *Source) add(ctx context.Context, dir string) (name string, err error) {
	pattern := dir
	if !filepath.IsAbs(dir) && !strings.HasPrefix(dir, ".") {
		pattern = "./" + dir
	}
	listed, err := s.run(ctx, "go", "list", "-f", `{{.Name}}{{"\n"}}{{.ImportPath}}{{"\n"}}{{.Dir}}{{range .GoFiles}}{{"\n"}}{{.}}{{end}}`, pattern)
	fields := strings.Split(listed, "\n")
	if err != nil {
		return "", fmt.Errorf("%s: %s does not build: %w", s.Name, dir, err)
	} else if len(fields) < 3 || strings.Contains(dir, "...") {
		return "", fmt.Errorf("%s: %s is not one Go package", s.Name, dir)
	}
	o := outsider{fields[0], fields[1], fields[2]}
	if o.name == "main" {
		return "", fmt.Errorf("%s: %s is a program, which cannot be imported; move its Solver to a package of its own", s.Name, dir)
	} else if !declaresSolver(o.dir, fields[3:]) {
		return "", fmt.Errorf("%s: %s has no type Solver; it needs one with a method Escape, Treasure or both", s.Name, dir)
	}
	if i := slices.IndexFunc(s.outsiders, func(other outsider) bool { return other.dir == o.dir }); i >= 0 {
		return s.outsiders[i].name, nil
	}
	// A copy of ring must not be taken for ring.
	for n := 2; s.isTaken(o.name); n++ {
		o.name = fmt.Sprint(fields[0], "_", n)
	}
	s.outsiders = append(s.outsiders, o)
	return o.name, nil
}

func (s *Source) isTaken(name string) bool {
	_, unknown := impls.New(name)
	return unknown == nil || slices.ContainsFunc(s.outsiders, func(o outsider) bool { return o.name == name })
}

// declaresSolver leaves files that do not parse for the compiler to explain.
func declaresSolver(dir string, files []string) bool {
	return slices.ContainsFunc(files, func(name string) bool {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, name), nil, 0)
		return err != nil || file.Scope.Lookup("Solver") != nil
	})
}

// home returns the folder under which the worker's package stands: an
// outsider's, if that is an internal package, which it could not import otherwise.
func (s *Source) home() string {
	for _, o := range s.outsiders {
		if strings.Contains(o.importPath, "/internal") {
			return o.dir
		}
	}
	return s.Dir
}

// main returns the part of a worker's source that is not package seat.
func (s *Source) main() string {
	var imports, list strings.Builder
	for i, o := range s.outsiders {
		fmt.Fprintf(&imports, "import outsider%d %q\n", i, o.importPath)
		fmt.Fprintf(&list, "Outsider{%q, HalvesOf[outsider%d.Solver]}, ", o.name, i)
	}
	return fmt.Sprintf("package main\n%sfunc main() { Serve(RuntimeProfiler, %s) }\n", &imports, &list)
}
