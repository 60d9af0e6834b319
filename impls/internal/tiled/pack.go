package tiled

import (
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file decides which blocks are packed when.
// What packing a strip means is each engine's business: see their packStrip.

// A strip is the blocks of one band, from left up to end.
type strip struct{ band, left, end int }

// These are variables so that tests can pack a small grid as a large one is packed.
var (
	// shortWork is roughly the number of visits and strips in a search of 50 steps.
	shortWork = 24
	// A band of up to narrowBand blocks is packed whole, which costs little more than a part of it.
	narrowBand = 16
)

// isLong reports whether the search has spent so much that packing the whole grid is worth its cost.
// A visit or a short strip costs a few times what a block of a whole band does.
func (s *search) isLong() bool { return s.work.Visits+s.work.Strips >= shortWork+len(s.blocks)/16 }

// packWindow makes sure that a window's blocks are packed. A long search gets the whole
// grid at once, which is read faster than a window at a time, and which skipping needs.
func (s *search) packWindow(window int, pack func(strip)) {
	if s.isPacked {
		return
	}
	if s.isLong() {
		s.packGrid(pack)
		return
	}
	below := window + s.across
	if s.flags[window]&s.flags[window+1]&s.flags[below]&s.flags[below+1]&packed != 0 {
		return
	}
	corner := s.corner(window)
	top, left := corner.y/side, corner.x/side
	for band := max(top, 1); band < min(top+2, s.bands-1); band++ {
		needed := s.wholeBand(band)
		if needed.end-needed.left > narrowBand {
			needed.left = max(needed.left, left)
			needed.end = min(needed.end, left+2)
		}
		s.packGaps(needed, pack)
	}
}

// packGrid makes sure that the whole grid is packed.
func (s *search) packGrid(pack func(strip)) {
	for band := 1; band < s.bands-1; band++ {
		s.packGaps(s.wholeBand(band), pack)
	}
}

// packGaps clears and packs those blocks of a strip that are not packed yet.
func (s *search) packGaps(within strip, pack func(strip)) {
	flags := s.flags[within.band*s.across:][:within.end]
	for left := within.left; left < len(flags); left++ {
		end := left
		for end < len(flags) && flags[end]&packed == 0 {
			end++
		}
		if end > left {
			gap := strip{within.band, left, end}
			s.clearWithMargin(gap)
			s.copyIfAtEnd(gap)
			pack(gap)
			s.work.Strips++
			s.work.Packed += end - left
			left = end
		}
	}
	s.isPacked = s.work.Packed == (s.across-2)*(s.bands-2)
}

// clearWithMargin empties a strip, and the blocks of the margin that touch it, and flags them as packed.
// A window that holds such a block of the margin also holds the strip's block beside it.
func (s *search) clearWithMargin(inner strip) {
	outer := s.withSideMargins(inner)
	top, bottom := inner.band, inner.band
	if top == 1 {
		top--
	}
	if bottom == s.bands-2 {
		bottom++
	}
	for outer.band = top; outer.band <= bottom; outer.band++ {
		clear(s.blocksOf(outer))
		flags := s.flags[outer.band*s.across:][outer.left:outer.end]
		for i := range flags {
			flags[i] |= packed
		}
	}
}

// wholeBand returns the strip of all a band's blocks but the margin's.
func (p *planes) wholeBand(band int) strip { return strip{band, 1, p.across - 1} }

// withSideMargins widens a strip of the grid by the margin, on each side where it touches that.
func (p *planes) withSideMargins(s strip) strip {
	if s.left == 1 {
		s.left--
	}
	if s.end == p.across-1 {
		s.end++
	}
	return s
}

func (p *planes) blocksOf(s strip) []kernel.Block { return p.blocks[s.band*p.across:][s.left:s.end] }
