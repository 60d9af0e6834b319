// Package forkjoin is ring with each wide level split between goroutines.
//
// It shows what that costs, and no solver builds on it. A level must be finished before
// the next can start, so the goroutines are started and joined for each one. But a level
// takes only some microseconds, and is usually over before an idle core has woken. On two
// cores the split gains nothing, and it has not been measured on more. To use many
// cores, run several searches at once instead, each with a solver of its own.
//
// Two things follow from the idea. The queue becomes a frontier and the next one, since
// only a whole level can be split. And a visited cell is a uint32, the least that Go
// can swap atomically, since two goroutines may come to one cell at the same time.
package forkjoin

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/bfslab/bfslab/impls/internal/buffer"
)

// minShare is the fewest cells of a level that a goroutine is given. A smaller share loses more.
const minShare = 512

// Solver solves both problems. The zero value is ready to use.
type Solver struct {
	rows, cols int32
	visited    []uint32
	frontier   []node   // the runner's, or that of Doors
	fire       []node   // the fire's frontier
	found      [][]node // by each goroutine, in the current level
	cores      int
	helpers    sync.WaitGroup
	waiting    buffer.WaitingDoors
}

type node struct{ row, col int32 }

var steps = [4]node{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// begin readies the solver for a grid. The caller then fills the visited set.
func (s *Solver) begin(rows, cols int) {
	s.rows = int32(rows)
	s.cols = int32(cols)
	s.visited = buffer.Resize(s.visited, rows*cols)
	s.cores = runtime.GOMAXPROCS(0)
	for len(s.found) < s.cores {
		s.found = append(s.found, nil)
	}
}

func (s *Solver) nodeOf(cell int32) node { return node{cell / s.cols, cell % s.cols} }

// advance visits the neighbours of a frontier, and returns them in its memory. No goroutine outlives it.
func (s *Solver) advance(frontier []node) []node {
	shares := max(min(len(frontier)/minShare, s.cores), 1)
	size := len(frontier) / shares
	rest := frontier
	for i := 1; i < shares; i++ {
		share := rest[:size]
		rest = rest[size:]
		s.helpers.Go(func() { s.found[i] = s.visitNeighbours(share, s.found[i][:0], true) })
	}
	s.found[0] = s.visitNeighbours(rest, s.found[0][:0], shares > 1)
	s.helpers.Wait()

	next := frontier[:0]
	for _, found := range s.found[:shares] {
		next = append(next, found...)
	}
	return next
}

// visitNeighbours appends to found each neighbour that it is the first to visit.
// isShared says that other goroutines are at work, so that a cell must be claimed atomically.
func (s *Solver) visitNeighbours(share, found []node, isShared bool) []node {
	rows, cols, visited := s.rows, s.cols, s.visited
	for _, at := range share {
		for _, step := range &steps {
			row, col := at.row+step.row, at.col+step.col
			if row < 0 || row >= rows || col < 0 || col >= cols {
				continue
			}
			mark := &visited[row*cols+col]
			if atomic.LoadUint32(mark) != 0 { // a load is far cheaper than a swap
				continue
			}
			if !isShared {
				*mark = 1
			} else if atomic.SwapUint32(mark, 1) != 0 {
				continue
			}
			found = append(found, node{row, col})
		}
	}
	return found
}

// markIf returns the mark of a cell that counts as visited from the start, or of one that does not.
func markIf(isVisited bool) uint32 {
	if isVisited {
		return 1
	}
	return 0
}
