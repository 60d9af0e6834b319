package judge

import (
	"context"
	"slices"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

const (
	// Shrinking gets shrinkTime, or leastTries if those take longer, so that a
	// slow starter ends on the same case as a quick one. mostShrinkTime ends both.
	shrinkTime     = 6 * time.Second
	mostShrinkTime = 40 * time.Second
	leastTries     = 100
	// A hang is slow to confirm, and the whole time-out is spent on it twice besides.
	shrinkTimeForHangs = 2500 * time.Millisecond
	smallInput         = 4096 // bytes: any sound program answers this at once
)

// A shrinker keeps the smallest input so far that fails in the same way.
type shrinker struct {
	*Judge
	ctx     context.Context
	best    *Failure
	allowed limits
	began   time.Time
	tries   int
	err     error
}

// shrink drops cases, rows and columns, and clears cells, until none can go.
func (j *Judge) shrink(ctx context.Context, found *Failure, allowed limits) (*Failure, error) {
	s := shrinker{Judge: j, ctx: ctx, best: found, allowed: allowed, began: time.Now()}
	shouldBeQuick := len(found.Input) < smallInput || len(found.Cases) > 1
	if found.Fault == TimeOut && shouldBeQuick {
		short := min(allowed.cpu, 100*time.Millisecond+3*time.Duration(j.startUp.Load()))
		s.allowed = limits{short, short}
	}
	for before := (*Failure)(nil); before != s.best && s.going(); {
		before = s.best
		s.dropCases()
		for i := range s.best.Cases {
			s.cutRows(i)
			s.cutColumns(i)
		}
		// Clearing cells may make room for more cuts, so it waits until they are stuck.
		for i := 0; i < len(s.best.Cases) && before == s.best; i++ {
			s.clearCells(i)
		}
	}
	s.best.Minimal = s.going()
	restsOnGuess := s.best != found && s.allowed != allowed
	if s.err != nil || !restsOnGuess {
		return s.best, s.err
	}
	// The short time-out only guessed at a hang.
	confirmed, err := j.try(ctx, s.best.Cases, allowed)
	if confirmed == nil {
		found.Minimal = false
		return found, err
	}
	confirmed.Minimal = s.best.Minimal
	return confirmed, nil
}

func (s *shrinker) going() bool {
	spent := time.Since(s.began)
	switch {
	case s.err != nil:
		return false
	case s.best.Fault == TimeOut:
		return spent < shrinkTimeForHangs
	case s.tries < leastTries:
		return spent < mostShrinkTime
	}
	return spent < shrinkTime
}

// accept tries a smaller file, and keeps it if it still fails.
func (s *shrinker) accept(f file) bool {
	if !s.going() {
		return false
	}
	s.tries++
	failure, err := s.try(s.ctx, f, s.allowed)
	s.err = err
	if failure == nil || failure.Fault != s.best.Fault {
		return false
	}
	s.best = failure
	return true
}

// acceptCase is accept with case i replaced, if the judge could send the new case.
func (s *shrinker) acceptCase(i, rows, cols int, cells []byte) bool {
	g, err := sample.Try(s.Format.Problem(), rows, cols, cells)
	if err != nil || !fair(s.Format, g) {
		return false
	}
	cases := slices.Clone(s.best.Cases)
	cases[i] = g
	return s.accept(cases)
}

// inSpans offers remove every span of a list, from halves down to single items.
// length is the list's length now; remove reports whether the span went.
func (s *shrinker) inSpans(length func() int, remove func(from, to int) bool) {
	for span := (length() + 1) / 2; span > 0; span /= 2 {
		for from := 0; from < length() && s.going(); {
			if !remove(from, min(from+span, length())) {
				from += span
			}
		}
	}
}

func (s *shrinker) dropCases() {
	cases := s.best.Cases
	faulty := s.best.Index
	if len(cases) > 2 {
		failsAlone := s.accept(cases[faulty : faulty+1])
		if !failsAlone && faulty > 0 {
			s.accept(cases[faulty-1 : faulty+1]) // state left over from the case before
		}
	}
	length := func() int { return len(s.best.Cases) }
	s.inSpans(length, func(from, to int) bool {
		leavesSome := to-from < length()
		return leavesSome && s.accept(slices.Delete(slices.Clone(s.best.Cases), from, to))
	})
}

// cutRows removes rows of case i.
func (s *shrinker) cutRows(i int) {
	length := func() int { return s.best.Cases[i].Rows() }
	s.inSpans(length, func(from, to int) bool {
		g := s.best.Cases[i]
		cells := slices.Concat(g.Cells()[:from*g.Cols()], g.Cells()[to*g.Cols():])
		return s.acceptCase(i, g.Rows()-(to-from), g.Cols(), cells)
	})
}

func (s *shrinker) cutColumns(i int) {
	length := func() int { return s.best.Cases[i].Cols() }
	s.inSpans(length, func(from, to int) bool {
		g := s.best.Cases[i]
		return s.acceptCase(i, g.Rows(), g.Cols()-(to-from), withoutColumns(g, from, to))
	})
}

func withoutColumns(g grid.Grid, from, to int) (cells []byte) {
	for row := range slices.Chunk(g.Cells(), g.Cols()) {
		cells = append(cells, row[:from]...)
		cells = append(cells, row[to:]...)
	}
	return cells
}

// clearCells turns fires, keys, doors and treasures of case i into floor or
// wall, and walls into floor.
func (s *shrinker) clearCells(i int) {
	wall := sample.Wall(s.Format.Problem())
	kept := []byte{wall, grid.Floor, grid.Runner, grid.Start}
	isThing := func(symbol byte) bool { return !slices.Contains(kept, symbol) }
	s.turnCells(i, isThing, grid.Floor)
	s.turnCells(i, isThing, wall)
	s.turnCells(i, func(symbol byte) bool { return symbol == wall }, grid.Floor)
}

// turnCells gives a new symbol to as many as it can of those cells of case i that are wanted.
func (s *shrinker) turnCells(i int, isWanted func(symbol byte) bool, symbol byte) {
	var places []int
	for cell, old := range s.best.Cases[i].Cells() {
		if isWanted(old) {
			places = append(places, cell)
		}
	}
	length := func() int { return len(places) }
	s.inSpans(length, func(from, to int) bool {
		isAccepted := s.acceptSymbol(i, places[from:to], symbol)
		if isAccepted {
			places = slices.Delete(places, from, to)
		}
		return isAccepted
	})
}

// acceptSymbol is acceptCase with a symbol in some places of case i.
func (s *shrinker) acceptSymbol(i int, places []int, symbol byte) bool {
	g := s.best.Cases[i]
	cells := slices.Clone(g.Cells())
	for _, cell := range places {
		cells[cell] = symbol
	}
	return s.acceptCase(i, g.Rows(), g.Cols(), cells)
}
