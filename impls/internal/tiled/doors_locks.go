package tiled

import (
	"math/bits"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// locks is what the flood knows of the keys and doors. They may be millions, so
// they are packed, a block at a time.
type locks struct {
	missing [grid.Letters]int
	keys    []patch               // those not yet counted off, of all letters
	doors   [grid.Letters][]patch // those still locked
	letters []kernel.Letters      // of one band's blocks
}

// A patch is some cells of a block, by colour.
type patch struct {
	cells [2]kernel.Plane
	block int
}

// packFloor packs the plain floor and the keys, and fills in the locks.
func (f *Flood) packFloor(g *grid.Doors) {
	f.missing, f.keys = g.Required(), f.keys[:0]
	for letter := range grid.Letters {
		f.doors[letter] = f.doors[letter][:0]
		f.corridors.pass(grid.FirstKey + byte(letter))
	}
	f.letters = buffer.Resize(f.letters, f.across-2)
	for band := 1; band <= f.last.y/side; band++ {
		source, first := f.source(band), band*f.across+1
		source.PackFloor(f.blocks[first:], grid.Floor, f.letters)
		for i, possible := range f.letters {
			for possible != 0 {
				kind := possible.Pop()
				if kind == kernel.AnyKey {
					keys := f.addPatch(&f.keys, first+i)
					source.PackLetters(&keys.cells, i, kind)
					f.addFloor(keys)
				} else {
					source.PackLetters(&f.addPatch(&f.doors[kind], first+i).cells, i, kind)
				}
			}
		}
	}
}

// addPatch gives a long list all the room that it can need at once. Growing by
// steps would leave several times as much garbage.
func (f *Flood) addPatch(patches *[]patch, block int) *patch {
	const long = 256 // 35 kB
	if len(*patches) == cap(*patches) && len(*patches) >= long {
		*patches = slices.Grow(*patches, len(f.blocks)-block)
	}
	*patches = append(*patches, patch{block: block})
	return &(*patches)[len(*patches)-1]
}

// addFloor makes floor of a patch. It returns roughly where the patch lies: each
// 16 bits of merged are the OR of eight rows, in both colours.
func (f *Flood) addFloor(p *patch) (merged uint64) {
	floor := &f.blocks[p.block]
	for i := range 8 {
		zero, one := p.cells[0].FourRows(i), p.cells[1].FourRows(i)
		floor[0].SetFourRows(i, floor[0].FourRows(i)|zero)
		floor[1].SetFourRows(i, floor[1].FourRows(i)|one)
		merged |= zero | one
	}
	return merged
}

// collect counts off the keys of a patch that have been reached, and takes them
// out of it. It reports whether any are left.
func (f *Flood) collect(keys *patch) (left bool) {
	corner := f.corner(keys.block)
	for word := range 16 {
		colour, i := word/8, word%8
		all, seen := keys.cells[colour].FourRows(i), f.blocks[keys.block][kernel.Seen+colour].FourRows(i)
		for rows := all & seen; rows != 0; rows &= rows - 1 {
			bit := bits.TrailingZeros64(rows)
			f.missing[f.cells[f.cellOf(inWindow(corner, colour, bit/16*8+i, bit%16))]-grid.FirstKey]--
		}
		keys.cells[colour].SetFourRows(i, all&^seen)
		left = left || all&^seen != 0
	}
	return left
}

// unlock counts off the keys that have been reached, and opens the doors of
// every letter that misses none.
func (f *Flood) unlock() {
	left := f.keys[:0]
	for i := range f.keys {
		if f.collect(&f.keys[i]) {
			left = append(left, f.keys[i])
		}
	}
	f.keys = left
	for letter := range grid.Letters {
		if f.missing[letter] > 0 {
			continue
		}
		for i := range f.doors[letter] {
			f.openDoors(&f.doors[letter][i])
		}
		f.doors[letter] = f.doors[letter][:0]
		f.corridors.pass(grid.FirstDoor + byte(letter))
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
