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
	shrinkTime, mostShrinkTime = 6 * time.Second, 40 * time.Second
	leastTries                 = 100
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
	if found.Fault == TimeOut && (len(found.Input) < smallInput || len(found.Cases) > 1) {
		short := min(allowed.cpu, 100*time.Millisecond+3*time.Duration(j.startUp.Load()))
		s.allowed = limits{short, short}
	}
	for before := (*Failure)(nil); before != s.best && s.going(); {
		before = s.best
		s.dropCases()
		for i := range s.best.Cases {
			s.cut(i, false)
			s.cut(i, true)
		}
		// Clearing cells may make room for more cuts, so it waits until they are stuck.
		for i := 0; i < len(s.best.Cases) && before == s.best; i++ {
			s.clearCells(i)
		}
	}
	s.best.Minimal = s.going()
	if s.err != nil || s.best == found || s.allowed == allowed {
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
	if s.best.Fault == TimeOut {
		return s.err == nil && spent < shrinkTimeForHangs
	}
	return s.err == nil && (spent < shrinkTime || s.tries < leastTries && spent < mostShrinkTime)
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
	return err == nil && fair(s.Format, g) && s.accept(slices.Replace(slices.Clone(s.best.Cases), i, i+1, g))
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
	if cases, i := s.best.Cases, s.best.Index; len(cases) > 2 && !s.accept(cases[i:i+1]) && i > 0 {
		s.accept(cases[i-1 : i+1]) // state left over from the case before
	}
	s.inSpans(func() int { return len(s.best.Cases) }, func(from, to int) bool {
		return to-from < len(s.best.Cases) && s.accept(slices.Delete(slices.Clone(s.best.Cases), from, to))
	})
}

// cut removes rows, or columns, of case i.
func (s *shrinker) cut(i int, columns bool) {
	length := func() int {
		if columns {
			return s.best.Cases[i].Cols()
		}
		return s.best.Cases[i].Rows()
	}
	s.inSpans(length, func(from, to int) bool {
		g := s.best.Cases[i]
		if !columns {
			return s.acceptCase(i, g.Rows()-(to-from), g.Cols(), slices.Delete(slices.Clone(g.Cells()), from*g.Cols(), to*g.Cols()))
		}
		var cells []byte
		for row := range slices.Chunk(g.Cells(), g.Cols()) {
			cells = append(append(cells, row[:from]...), row[to:]...)
		}
		return s.acceptCase(i, g.Rows(), g.Cols()-(to-from), cells)
	})
}

// clearCells turns fires, keys, doors and treasures of case i into floor or
// wall, and walls into floor.
func (s *shrinker) clearCells(i int) {
	wall := sample.Wall(s.Format.Problem())
	turn := func(to byte, wanted func(symbol byte) bool) {
		var places []int
		for cell, symbol := range s.best.Cases[i].Cells() {
			if wanted(symbol) {
				places = append(places, cell)
			}
		}
		s.inSpans(func() int { return len(places) }, func(from, end int) bool {
			g := s.best.Cases[i]
			cells := slices.Clone(g.Cells())
			for _, cell := range places[from:end] {
				cells[cell] = to
			}
			if !s.acceptCase(i, g.Rows(), g.Cols(), cells) {
				return false
			}
			places = slices.Delete(places, from, end)
			return true
		})
	}
	isThing := func(symbol byte) bool {
		return symbol != wall && symbol != grid.Floor && symbol != grid.Runner && symbol != grid.Start
	}
	turn(grid.Floor, isThing)
	turn(wall, isThing)
	turn(grid.Floor, func(symbol byte) bool { return symbol == wall })
}
