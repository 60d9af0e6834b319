package tiled

import (
	"math/bits"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// locks is what the flood knows of the keys and doors. Doors may be millions, so
// they are packed, a block at a time.
type locks struct {
	keys    [grid.Letters][]int32 // the cells of those not yet counted off
	doors   [grid.Letters][]patch
	locked  kernel.Letters   // the letters that may still open
	letters []kernel.Letters // the kinds that each block of one band may hold
	found   patch            // one block's keys
}

// A patch is some cells of a block, by colour.
type patch struct {
	cells [2]kernel.Plane
	block int
}

// packFloor packs the plain floor and the keys, and fills in the locks. It reads
// each band for its letters at once, while that is still in the cache.
func (f *Flood) packFloor(g *grid.Doors) {
	f.locked = 0
	for letter, required := range g.Required() {
		f.keys[letter], f.doors[letter] = f.keys[letter][:0], f.doors[letter][:0]
		f.corridors.pass(grid.FirstKey + byte(letter))
		if required == g.Keys()[letter] { // or else it has no key, and never opens
			f.locked |= 1 << letter
		}
	}
	f.letters = buffer.Resize(f.letters, f.across-2)
	for band := 1; band <= f.last.y/side; band++ {
		source, first := f.source(band), band*f.across+1
		source.PackFloor(f.blocks[first:], grid.Floor, f.letters)
		for i, kinds := range f.letters {
			if kinds>>kernel.AnyKey != 0 {
				f.found.block = first + i
				source.PackLetters(&f.found.cells, i, kernel.AnyKey)
				f.addFloor(&f.found)
				f.listKeys(&f.found)
			}
			for kinds &= f.locked; kinds != 0; {
				letter := kinds.Pop()
				source.PackLetters(f.newDoors(letter, first+i), i, letter)
			}
		}
	}
}

// newDoors adds a patch to a letter's doors, and returns its cells to be set. A long
// list gets all the room that it can need at once: growing by steps would leave
// several times as much garbage.
func (f *Flood) newDoors(letter, block int) *[2]kernel.Plane {
	const long = 256 // 35 kB
	patches, room := f.doors[letter], 1
	if len(patches) >= long {
		room = len(f.blocks) - block
	}
	patches = slices.Grow(patches, room)[:len(patches)+1]
	f.doors[letter] = patches
	added := &patches[len(patches)-1]
	added.block = block
	return &added.cells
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

// listKeys files a patch of keys by their letters.
func (f *Flood) listKeys(keys *patch) {
	corner := f.corner(keys.block)
	for word := range 16 {
		colour, row := word/8, word%8
		for rows := keys.cells[colour].FourRows(row); rows != 0; rows &= rows - 1 {
			bit := bits.TrailingZeros64(rows)
			cell := f.cellOf(inWindow(corner, colour, bit/16*8+row, bit%16))
			letter := f.cells[cell] - grid.FirstKey
			f.keys[letter] = append(f.keys[letter], int32(cell))
		}
	}
}

// unlock counts off the keys that have been reached, and opens the doors of
// every letter that misses none. It stops counting at a key that is missing.
func (f *Flood) unlock() {
	for rest := f.locked; rest != 0; {
		letter := rest.Pop()
		keys := f.keys[letter]
		for len(keys) > 0 && f.seen(f.pointOf(int(keys[len(keys)-1]))) {
			keys = keys[:len(keys)-1]
		}
		f.keys[letter] = keys
		if len(keys) == 0 {
			f.locked &^= 1 << letter
			f.corridors.pass(grid.FirstDoor + byte(letter))
			for i := range f.doors[letter] {
				f.openDoors(&f.doors[letter][i])
			}
		}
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
