package tiled

import (
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// Options are the ideas that an engine adds to visiting windows.
type Options struct {
	// SkipRuns sends a lone frontier cell along a corridor without visits.
	SkipRuns bool
}

// A window's flags.
const (
	queued   = 1 << iota // Fire shifts this left by the racer's number
	_                    // queued, for the runner
	nearExit             // its tile may hold an exit or an exit's ramp
)

// search is what both problems' engines have.
type search struct {
	planes
	Options
	corridors corridors
	visits    int     // so far
	flags     []uint8 // by window
	// An allocation of its own is aligned. Inside this struct, some of the
	// kernels' loads and stores could straddle two pages, which is slow.
	scratch *kernel.Scratch
}

// Visits returns how many windows the last search visited, for tests of how much work an idea saves.
func (s *search) Visits() int { return s.visits }

// begin starts a search of the planes, which have just been reset.
func (s *search) begin(options Options, wall byte) {
	s.Options, s.visits = options, 0
	s.corridors.begin(&s.planes, wall)
	if s.scratch == nil {
		s.scratch = new(kernel.Scratch)
	}
	s.flags = buffer.Resize(s.flags, len(s.blocks))
	clear(s.flags)
}
