package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// locks is what the flood knows of the keys and doors in the packed blocks. Doors
// may be millions, so only their blocks are listed, and they are packed as they open.
type locks struct {
	missing [grid.Letters]int     // how many keys have not been reached, in the whole grid
	keys    [grid.Letters][]int32 // the cells of the missing keys that have been packed
	doors   [grid.Letters][]int32 // the blocks that may hold a locked door
	locked  kernel.Letters        // the letters that may still open
	open    kernel.Letters
}

// lockAll starts the locks of g.
func (l *locks) lockAll(g *grid.Doors) {
	l.missing, l.locked, l.open = g.Required(), 0, 0
	for letter, required := range l.missing {
		l.keys[letter], l.doors[letter] = l.keys[letter][:0], l.doors[letter][:0]
		if required == g.Keys()[letter] { // or else it has no key, and never opens
			l.locked |= 1 << letter
		}
	}
}

// listKeys makes floor of a block's keys, and files them by their letters.
func (f *Flood) listKeys(block int) {
	f.addFloor(block, kernel.AnyKey)
	corner := f.corner(block)
	for word := range 16 {
		colour, row := word/8, word%8
		for rows := f.found[colour].FourRows(row); rows != 0; rows &= rows - 1 {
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
			f.missing[letter]--
		}
		f.keys[letter] = keys
		if f.missing[letter] == 0 {
			f.locked &^= 1 << letter
			f.open |= 1 << letter
			f.corridors.pass(grid.FirstDoor + byte(letter))
			for _, block := range f.doors[letter] {
				f.openDoors(int(block), letter)
			}
		}
	}
}

// openDoors makes floor of a letter's doors in a block, and queues their windows.
// Each quarter of a block lies in another window's tile.
func (f *Flood) openDoors(block, letter int) {
	const topLeft = 0x00ff00ff // rows 0-15 and columns 0-15, as addFloor merges them
	merged := f.addFloor(block, letter)
	for quarter := range 4 {
		down, right := quarter/2, quarter%2
		if merged>>(32*down+8*right)&topLeft != 0 {
			f.enqueue(block + (down-1)*f.across + right - 1)
		}
	}
}
