package workload

import (
	"fmt"
	"slices"
	"time"

	seat "github.com/bfslab/bfslab/internal/measure/runner"
)

// Vet tries a user's solver on w before it is measured, through do, which carries
// out orders in a seat that is used for nothing else. It returns the time of one
// pass over the grids, or the reason why the solver's times would mean nothing.
func (w *Workload) Vet(solver string, do func(seat.Order) (seat.Reply, error)) (pass time.Duration, err error) {
	grids := w.ForSeat()
	for i := range grids {
		// One grid at a time, so that a slow solver is not taken for one that is stuck.
		order := seat.Order{First: i, Count: 1, Guard: true}
		if i == 0 {
			order.Grids, order.Solver = w.ForSeat(), solver
		}
		reply, err := do(order)
		if err != nil {
			return 0, err
		}
		if reply.Changed {
			return 0, fmt.Errorf("%s: the solver wrote to the grid of case %d, which is solved many times; it must mark a copy of g.Cells()", w.Name(solver), i+1)
		}
		if err := w.Check(solver, i, reply.Answers); err != nil {
			return 0, err
		}
		pass += reply.Time
	}
	return pass, w.vetMemory(solver, grids, do)
}

// vetMemory refuses a solver that remembers answers. That one is far quicker on
// grids that it has just seen than on new ones, such as mirror images of w's.
func (w *Workload) vetMemory(solver string, grids []seat.Grid, do func(seat.Order) (seat.Reply, error)) error {
	const (
		enoughCells = 200_000 // more than a branch predictor learns
		suspicious  = 10      // times quicker, which warm caches do not explain
		leastTime   = 50 * time.Microsecond
	)
	count, cells := 0, 0
	for ; count < len(grids) && cells < enoughCells; count++ {
		cells += len(grids[count].Cells)
	}
	// A pause of the machine could explain it once, and not three times.
	for _, mirror := range []func(seat.Grid){mirrorRows, turnRound, mirrorRows} {
		for _, g := range grids[:count] {
			mirror(g)
		}
		unseen, err := do(seat.Order{Grids: grids[:count], Count: count})
		if err != nil {
			return err
		}
		seen, err := do(seat.Order{Count: count})
		if err != nil || unseen.Time < max(suspicious*seen.Time, leastTime) {
			return err
		}
	}
	return fmt.Errorf("%s: the solver is over %d times as fast on grids that it has seen before, so it remembers answers; it may keep only buffers between calls", w.Name(solver), suspicious)
}

func mirrorRows(g seat.Grid) {
	for row := range slices.Chunk(g.Cells, g.Cols) {
		slices.Reverse(row)
	}
}

func turnRound(g seat.Grid) { slices.Reverse(g.Cells) }

// ForSeat returns a copy of w's grids.
func (w *Workload) ForSeat() (grids []seat.Grid) {
	for _, g := range w.Grids {
		grids = append(grids, seat.Grid{Problem: w.Problem, Rows: g.Rows(), Cols: g.Cols(), Cells: slices.Clone(g.Cells())})
	}
	return grids
}
