// Package tiled is the bit-parallel engine behind the tiles, runskip and auto
// solvers. docs/implementations.md explains it with pictures.
//
// The grid is packed into bit planes, in blocks of 32×32 cells. The search
// keeps a list of the windows, 2×2 blocks each, that hold some of its frontier.
// A visit loads a window into vector registers, takes many steps there for all
// its cells at once, and stores the result.
package tiled

import (
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// Options are the ideas that an engine adds to visiting windows.
type Options struct {
	// SkipRuns sends a lone frontier cell along a corridor without visits.
	SkipRuns bool
	// GiveUp ends a search, undecided, once its frontier proves too thin to
	// repay visits. It is for the portable kernels, and counts their steps.
	GiveUp bool
}

// What the engine notes about a window.
const (
	queued   = 1 << iota // Fire shifts this left by the racer's number
	_                    // queued, for the runner
	nearExit             // its tile may hold an exit or an exit's ramp
	visited
)

// search is what both problems' engines have.
type search struct {
	planes
	Options
	notes  []uint8 // by window
	credit int     // left before giving up
	// An allocation of its own is aligned. Inside this struct, some of the
	// kernels' loads and stores could straddle two pages, which is slow.
	scratch *kernel.Scratch
}

// Credit is counted in a visit's steps. A wide frontier crosses a window in
// fewer than creditPerWindow; for one that needs more, a queue would have been
// faster than portable visits.
const (
	firstCredit     = 1000
	creditPerWindow = 180
	visitOverhead   = 6
	cellsPerCredit  = 3 // a skipped run earns credit too
)

func (s *search) begin(options Options) {
	s.Options, s.credit = options, firstCredit
	if s.scratch == nil {
		s.scratch = new(kernel.Scratch)
	}
	s.notes = buffer.Resize(s.notes, len(s.blocks))
	clear(s.notes)
}

// charge accounts for one visit to window.
func (s *search) charge(window int) {
	s.credit -= s.scratch.PortableSteps + visitOverhead
	if s.notes[window]&visited == 0 {
		s.notes[window] |= visited
		s.credit += creditPerWindow
	}
}

func (s *search) givenUp() bool { return s.GiveUp && s.credit < 0 }
