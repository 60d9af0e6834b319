package tiled

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// pack extends the packed bands, and the list of their treasures.
func (f *Flood) pack(over span) {
	f.extend(over, f.packBand)
	f.treasures = f.treasuresIn(f.packed)
}

// packBand packs all that can be walked on in a band, and lists its keys and locked
// doors. It reads the band for its letters at once, while that is still in the cache.
func (f *Flood) packBand(band int) {
	first := band*f.across + 1
	f.source(band).PackFloor(f.blocks[first:], grid.Floor, f.letters)
	for i, kinds := range f.letters {
		if kinds>>kernel.AnyKey != 0 {
			f.listKeys(first + i)
		}
		for open := kinds & f.open; open != 0; {
			f.addFloor(first+i, open.Pop())
		}
		for locked := kinds & f.locked; locked != 0; {
			letter := locked.Pop()
			f.doors[letter] = append(f.doors[letter], int32(first+i))
		}
	}
	for _, cell := range f.treasuresIn(span{band, band + 1}) {
		at := f.pointOf(int(cell))
		f.set(kernel.Floor+at.colour(), at)
	}
}

func (f *Flood) treasuresIn(bands span) []int32 {
	all := f.grid.Treasures()
	from, _ := slices.BinarySearch(all, int32(f.startOf(bands.top)))
	to, _ := slices.BinarySearch(all, int32(f.startOf(bands.end)))
	return all[from:to]
}

// addFloor makes floor of one kind of letter in a block, and leaves those cells in f.found.
// It returns roughly where they lie: each 16 bits of merged are the OR of eight rows, in both colours.
func (f *Flood) addFloor(block, kind int) (merged uint64) {
	corner, floor := f.corner(block), &f.blocks[block]
	f.source(corner.y/side).PackLetters(&f.found, corner.x/side-1, kind)
	for i := range 8 {
		zero, one := f.found[0].FourRows(i), f.found[1].FourRows(i)
		floor[0].SetFourRows(i, floor[0].FourRows(i)|zero)
		floor[1].SetFourRows(i, floor[1].FourRows(i)|one)
		merged |= zero | one
	}
	return merged
}
