package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/internal/kernel"
)

// locks is what the flood knows of the keys and doors. Keys are listed one by
// one. Doors may be thousands, so they are packed, a block and a letter at a time.
type locks struct {
	missing [grid.Letters]int
	keys    [grid.Letters][]int32             // the cells not yet counted off
	doors   [grid.Letters][]patch             // those still locked
	letters []kernel.Letters                  // of one band's blocks
	packed  [kernel.Small + 1][2]kernel.Plane // one block's letters
}

// A patch is some cells of a block, by colour.
type patch struct {
	cells [2]kernel.Plane
	block int
}

// packFloor packs the plain floor and the keys, and fills in the locks.
func (f *Flood) packFloor(g *grid.Doors) {
	f.missing = g.Required()
	for letter := range grid.Letters {
		f.keys[letter], f.doors[letter] = f.keys[letter][:0], f.doors[letter][:0]
		f.open[grid.FirstKey+letter] = true
	}
	f.letters = buffer.Resize(f.letters, f.across-2)
	for band := 1; band <= f.last.y/side; band++ {
		source, first := f.source(band), band*f.across+1
		source.PackFloor(f.blocks[first:], grid.Floor, f.letters)
		for i, possible := range f.letters {
			if possible != 0 {
				f.fileLetters(first+i, source.PackLetters(&f.packed, i, possible))
			}
		}
	}
}

// fileLetters takes one block's keys and doors from f.packed.
func (f *Flood) fileLetters(block int, kinds kernel.Letters) {
	for kinds != 0 {
		if kind := kinds.Pop(); kind == kernel.Small {
			keys := patch{f.packed[kind], block}
			f.addFloor(&keys)
			f.listKeys(&keys)
		} else {
			f.doors[kind] = append(f.doors[kind], patch{f.packed[kind], block})
		}
	}
}

// addFloor makes floor of a patch. It returns all the patch's rows merged into
// four, as kernel.Plane.Four has them.
func (f *Flood) addFloor(p *patch) (merged uint64) {
	floor := &f.blocks[p.block]
	for i := range 8 {
		zero, one := p.cells[0].Four(i), p.cells[1].Four(i)
		floor[0].SetFour(i, floor[0].Four(i)|zero)
		floor[1].SetFour(i, floor[1].Four(i)|one)
		merged |= zero | one
	}
	return merged
}

func (f *Flood) listKeys(p *patch) {
	corner := f.corner(p.block)
	for word := range 16 {
		colour, i := word/8, word%8
		for rows := p.cells[colour].Four(i); rows != 0; rows &= rows - 1 {
			bit := bits.TrailingZeros64(rows)
			cell := f.cellOf(inWindow(corner, colour, bit/16*8+i, bit%16))
			keys := &f.keys[f.cells[cell]-grid.FirstKey]
			*keys = append(*keys, int32(cell))
		}
	}
}

// unlock counts off the keys that have been reached, and opens the doors of
// every letter that misses none.
func (f *Flood) unlock() {
	for letter := range grid.Letters {
		left := f.keys[letter]
		for len(left) > 0 && f.seen(f.pointOf(int(left[len(left)-1]))) {
			left = left[:len(left)-1]
			f.missing[letter]--
		}
		f.keys[letter] = left
		if f.missing[letter] > 0 {
			continue
		}
		for i := range f.doors[letter] {
			f.openDoors(&f.doors[letter][i])
		}
		f.open[grid.FirstDoor+letter], f.doors[letter] = true, f.doors[letter][:0]
	}
}

// openDoors makes floor of some doors, and queues their windows. Each quarter
// of a block lies in another window's tile.
func (f *Flood) openDoors(doors *patch) {
	const topLeft = 0x00ff00ff // rows 0-15 and columns 0-15, as addFloor merges them
	merged := f.addFloor(doors)
	for quarter := range 4 {
		down, right := quarter/2, quarter%2
		if merged>>(32*down+8*right)&topLeft != 0 {
			f.enqueue(doors.block + (down-1)*f.across + right - 1)
		}
	}
}
