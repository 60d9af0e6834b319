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
	"github.com/bfslab/bfslab/internal/kernel"
)

// Options are the ideas that an engine adds to visiting windows.
type Options struct {
	// SkipRuns sends a lone frontier cell along a corridor without visits.
	SkipRuns bool
	// GiveUp ends a search, undecided, once its frontier proves too thin to
	// repay visits that are made without vector instructions.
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
	notes   []uint8 // by window
	scratch kernel.Scratch
	credit  int // visits left before giving up
}

// A wide frontier crosses a window in a few visits. One that needs more than
// creditPerWindow is thin: a queue would have been faster than portable visits.
const (
	firstCredit     = 32
	creditPerWindow = 8
	cellsPerCredit  = 64 // a skipped run earns visits too
)

func (s *search) begin(options Options) {
	s.Options, s.credit = options, firstCredit
	s.notes = buffer.Resize(s.notes, len(s.blocks))
	clear(s.notes)
}

// charge accounts for one visit to window.
func (s *search) charge(window int) {
	s.credit--
	if s.notes[window]&visited == 0 {
		s.notes[window] |= visited
		s.credit += creditPerWindow
	}
}

func (s *search) givenUp() bool { return s.GiveUp && s.credit < 0 }
