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

// A window's flags.
const (
	queued   = 1 << iota // Fire shifts this left by the racer's number
	_                    // queued, for the runner
	nearExit             // its tile may hold an exit or an exit's ramp
	visited              // it has earned its credit
)

// search is what both problems' engines have.
type search struct {
	planes
	Options
	corridors corridors
	visits    int     // so far, for tests of how much work an idea saves
	flags     []uint8 // by window
	credit    int     // left before giving up
	// An allocation of its own is aligned. Inside this struct, some of the
	// kernels' loads and stores could straddle two pages, which is slow.
	scratch *kernel.Scratch
}

// Credit decides when to give up. Each step of a visit costs one, and each
// window earns creditPerWindow the first time. A wide frontier crosses a window
// for less than that. A thin one comes back again and again and runs out, and
// then a queue would be faster than portable visits.
const (
	firstCredit     = 1000
	creditPerWindow = 180
	visitOverhead   = 6
	cellsPerCredit  = 3 // a skipped run earns credit too
)

// Visits returns how many windows the last search visited.
func (s *search) Visits() int { return s.visits }

// begin starts a search of the planes, which have just been reset.
func (s *search) begin(options Options, wall byte) {
	s.Options, s.credit, s.visits = options, firstCredit, 0
	s.corridors.begin(&s.planes, wall)
	if s.scratch == nil {
		s.scratch = new(kernel.Scratch)
	}
	s.flags = buffer.Resize(s.flags, len(s.blocks))
	clear(s.flags)
}

// charge accounts for one visit to window.
func (s *search) charge(window int) {
	s.credit -= s.scratch.PortableSteps + visitOverhead
	if s.flags[window]&visited == 0 {
		s.flags[window] |= visited
		s.credit += creditPerWindow
	}
}

func (s *search) givenUp() bool { return s.GiveUp && s.credit < 0 }
