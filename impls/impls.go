// Package impls is the ladder of solvers. Each solves both problems, and
// differs from its parent only in what its Idea names.
//
// A program that only wants answers asks [New] for "auto".
package impls

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/grid"
)

// A Solver serves one goroutine at a time. It never changes a grid, and keeps
// buffers between calls but nothing that it learnt.
type Solver interface {
	// Escape returns the least minutes in which the runner leaves the grid,
	// or 0 and false if they cannot.
	Escape(g *grid.Fire) (minutes int, ok bool)
	// Treasure reports whether a treasure can be reached.
	Treasure(g *grid.Doors) bool
}

// Info describes one rung of the ladder. Names are permanent; parents and
// ideas may change as the ladder grows.
type Info struct {
	Name   string
	Parent string // empty for the first rung
	Idea   string // what differs from the parent
}

// List returns the rungs, each after its parent.
func List() []Info {
	infos := make([]Info, len(table))
	for i, rung := range table {
		infos[i] = Info{rung.name, rung.parent, rung.idea}
	}
	return infos
}

// Traits are what the lab's tables must know of a rung beside its Info. Most rungs have none.
type Traits struct {
	// An idea may serve only some grids. On any other, the solver runs its parent's code.
	Only    grid.Problem // the one problem that it serves, or "" for both
	MaxSide int          // the most rows or columns that it serves, or 0 for any number

	IsMix     bool // it combines other solvers, so its gain is due to no single idea
	IsControl bool // it is of middling speed, and bfslab bench runs it twice to show the noise
}

// TraitsOf returns a rung's traits. Any other name has none.
func TraitsOf(name string) Traits { return traits[name] }

// constructors makes New cost the same for every solver, since a cold benchmark times it.
var constructors = map[string]func() Solver{}

func init() {
	for _, rung := range table {
		constructors[rung.name] = rung.new
	}
}

// New returns a new solver. The error for an unknown name lists the known names.
func New(name string) (Solver, error) {
	if construct := constructors[name]; construct != nil {
		return construct(), nil
	}
	var known []string
	for _, rung := range table {
		known = append(known, rung.name)
	}
	return nil, fmt.Errorf("unknown solver %q; the solvers are %s", name, strings.Join(known, ", "))
}
