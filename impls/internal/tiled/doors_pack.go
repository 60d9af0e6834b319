package tiled

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// packStrip packs all that can be walked on in a strip, and lists its keys, locked doors and
// treasures. It reads the strip for its letters at once, while that is still in the cache.
func (f *Flood) packStrip(s strip) {
	f.textOf(s.band).PackFloor(f.blocksOf(s), s.left-1, grid.Floor, f.letters)
	for i, kinds := range f.letters[:s.end-s.left] {
		block := s.band*f.across + s.left + i
		if kinds>>kernel.AnyKey != 0 {
			f.listKeys(block)
		}
		for open := kinds & f.open; open != 0; {
			f.addFloor(block, open.Pop())
		}
		for locked := kinds & f.locked; locked != 0; {
			letter := locked.Pop()
			f.doors[letter] = append(f.doors[letter], int32(block))
		}
	}
	f.listTreasures(s)
}

// listTreasures makes floor of a strip's treasures, and adds them to f.treasures.
func (f *Flood) listTreasures(s strip) {
	top, bottom := s.band*side, (s.band+1)*side
	left, right := s.left*side, s.end*side
	for rest := f.treasuresFrom(point{top, left}); len(rest) > 0; {
		at := f.pointOf(int(rest[0]))
		switch {
		case at.y >= bottom:
			return
		case at.x < left:
			rest = f.treasuresFrom(point{at.y, left})
		case at.x >= right:
			rest = f.treasuresFrom(point{at.y + 1, left})
		default:
			f.set(kernel.Floor+at.colour(), at)
			f.treasures = append(f.treasures, rest[0])
			rest = rest[1:]
		}
	}
}

// treasuresFrom returns the grid's treasures from a cell on, in reading order.
func (f *Flood) treasuresFrom(at point) []int32 {
	all := f.grid.Treasures()
	first, _ := slices.BinarySearch(all, int32(f.cellOf(at)))
	return all[first:]
}

// addFloor makes floor of one kind of letter in a block, and leaves those cells in f.found.
// It returns roughly where they lie: each 16 bits of merged are the OR of eight rows, in both colours.
func (f *Flood) addFloor(block, kind int) (merged uint64) {
	corner := f.corner(block)
	f.textOf(corner.y/side).PackLetters(&f.found, corner.x/side-1, kind)
	floor := &f.blocks[block]
	for i := range 8 {
		zero, one := f.found[0].FourRows(i), f.found[1].FourRows(i)
		floor[0].SetFourRows(i, floor[0].FourRows(i)|zero)
		floor[1].SetFourRows(i, floor[1].FourRows(i)|one)
		merged |= zero | one
	}
	return merged
}
