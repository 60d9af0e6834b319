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

// The flags of a window, and of the block with its index.
const (
	queued    = 1 << iota // Fire shifts this left by the racer's number
	_                     // queued, for the runner
	holdsExit             // one of the window's blocks may have an exit
	packed                // the block is ready for use
)

// search is what both problems' engines have.
type search struct {
	planes
	Options
	corridors corridors
	work      Work
	flags     []uint8 // by window
	isPacked  bool    // every block has the flag packed
	// A separate allocation is aligned. Inside this struct, some of the
	// kernels' loads and stores could straddle two pages, which is slow.
	scratch *kernel.Scratch
}

// Work counts what a search did, for tests of how much an idea saves.
type Work struct {
	Packed int // blocks, without the margin's
	Strips int // in which those were packed
	Visits int // to windows
	Looks  int // for a corridor to skip
	Legs   int // of walks along corridors; a straight run needs only one or two
}

// Work returns the counts of the last search.
func (s *search) Work() Work {
	work := s.work
	work.Legs = s.corridors.legs
	return work
}

// begin starts a search of the planes, which have just been reset.
func (s *search) begin(options Options, wall byte) {
	s.Options = options
	s.work = Work{}
	s.isPacked = false
	s.corridors.begin(&s.planes, wall)
	if s.scratch == nil {
		s.scratch = new(kernel.Scratch)
	}
	s.flags = buffer.Resize(s.flags, len(s.blocks))
	clear(s.flags)
}
