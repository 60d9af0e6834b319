package ownsolver

import "github.com/bfslab/bfslab/grid"

// Handle answers one request, and may be called from many goroutines at once.
// A Solver serves only one at a time, so each request gets a new one.
func Handle(g *grid.Fire) (minutes int, ok bool) {
	return new(Solver).Escape(g)
}
