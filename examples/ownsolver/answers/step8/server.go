package ownsolver

import (
	"sync"

	"github.com/bfslab/bfslab/grid"
)

// solvers holds the solvers that no request is using, with their buffers.
var solvers = sync.Pool{New: func() any { return new(Solver) }}

// Handle answers one request, and may be called from many goroutines at once.
func Handle(g *grid.Fire) (minutes int, ok bool) {
	solver := solvers.Get().(*Solver)
	defer solvers.Put(solver)
	return solver.Escape(g)
}
