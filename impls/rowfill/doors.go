package rowfill

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
)

// Treasure reports whether a treasure can be reached.
//
// A tile is queued only when the flood newly touches floor or a letter in it, or
// a letter's last key is found. Each of those happens once, so the search ends.
func (s *Solver) Treasure(g *grid.Doors) bool {
	s.grid = g
	s.missing = g.Required()
	s.found = false
	s.packings = 0
	s.fills = 0
	s.across = (g.Cols() + side - 1) / side
	count := s.across * ((g.Rows() + side - 1) / side)
	s.tiles, s.packed = buffer.Resize(s.tiles, count), buffer.Resize(s.packed, count)
	clear(s.packed)
	s.queue.Clear()

	y, x := g.Start()/g.Cols(), g.Start()%g.Cols()
	s.touchRow(y/side*s.across+x/side, y%side, 1<<(x%side))
	for s.queue.Len() > 0 && !s.found {
		index := int(s.queue.Cells[s.queue.Head])
		s.queue.Head++
		s.visit(index)
	}
	s.grid = nil // it is the caller's
	return s.found
}

// visit floods a tile as far as it can, and passes the flood on to the four around it.
func (s *Solver) visit(index int) {
	t := &s.tiles[index]
	t.queued = false
	left, right := t.left, t.right
	s.takeLetters(index)
	for t.dirty != 0 && !s.found {
		s.fills += t.flood()
		s.takeLetters(index)
	}
	left, right = t.left&^left, t.right&^right
	top, bottom := &t.rows[0].touched, &t.rows[side+1].touched
	if *top != 0 && index >= s.across {
		s.touchRow(index-s.across, side-1, *top)
	}
	if *bottom != 0 && index+s.across < len(s.tiles) {
		s.touchRow(index+s.across, 0, *bottom)
	}
	*top, *bottom = 0, 0
	if left != 0 && index%s.across > 0 {
		s.touchColumn(index-1, side-1, left&^s.tile(index-1).right)
	}
	if right != 0 && index%s.across < s.across-1 {
		s.touchColumn(index+1, 0, right&^s.tile(index+1).left)
	}
}

// tile returns a tile, and packs it when the flood first comes near.
func (s *Solver) tile(index int) *tile {
	if !s.packed[index] {
		s.packFrom(index)
	}
	return &s.tiles[index]
}

// loneTiles is how many tiles are packed one at a time, in case the search is short.
const loneTiles = 6

// packFrom packs a tile. In a longer search it also packs the tiles to both sides that
// still lack it, since the grid is read fastest from left to right.
func (s *Solver) packFrom(index int) {
	first, end := index, index+1
	if s.packings >= loneTiles {
		for first%s.across > 0 && !s.packed[first-1] {
			first--
		}
		for end%s.across > 0 && !s.packed[end] {
			end++
		}
	}
	pack(s.tiles[first:end], s.grid, first/s.across*side, first%s.across*side)
	for i := first; i < end; i++ {
		s.packed[i] = true
	}
	s.packings++
}

func (s *Solver) touchRow(index, y int, cells uint64) {
	if s.tile(index).touch(y, cells) {
		s.enqueue(index)
	}
}

func (s *Solver) touchColumn(index, x int, rows uint64) {
	t, hasWork := s.tile(index), false
	for ; rows != 0; rows &= rows - 1 {
		hasWork = t.touch(bits.TrailingZeros64(rows), 1<<x) || hasWork
	}
	if hasWork {
		s.enqueue(index)
	}
}

func (s *Solver) enqueue(index int) {
	if t := &s.tiles[index]; !t.queued {
		t.queued = true
		s.queue.Push(int32(index))
	}
}

// takeLetters sees to the letters of a tile that the flood has touched. Each
// becomes floor, but for a door that is still locked.
func (s *Solver) takeLetters(index int) {
	t, cells, cols := &s.tiles[index], s.grid.Cells(), s.grid.Cols()
	corner := index/s.across*side*cols + index%s.across*side
	for rows := t.letterRows; rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros64(rows)
		r := &t.rows[y+1]
		for r.letters&r.touched != 0 {
			x := bits.TrailingZeros64(r.letters & r.touched)
			r.letters &^= 1 << x
			if s.enter(cells[corner+y*cols+x]) {
				r.open |= 1 << x
				t.dirty |= 1 << y
			} else {
				r.locked |= 1 << x
				t.lockedRows |= 1 << y
			}
		}
		if r.letters == 0 {
			t.letterRows &^= 1 << y
		}
	}
}

// enter collects a key or a treasure, and reports whether the cell can be walked on.
func (s *Solver) enter(symbol byte) bool {
	switch {
	case grid.IsDoor(symbol):
		return s.missing[symbol-grid.FirstDoor] == 0
	case grid.IsKey(symbol):
		s.missing[symbol-grid.FirstKey]--
		if s.missing[symbol-grid.FirstKey] == 0 {
			s.retryDoors()
		}
	case symbol == grid.Treasure:
		s.found = true
	}
	return true
}

// retryDoors makes letters again of all the doors that were locked, at most once for each letter.
func (s *Solver) retryDoors() {
	for index, packed := range s.packed {
		t := &s.tiles[index]
		if !packed || t.lockedRows == 0 {
			continue
		}
		for rows := t.lockedRows; rows != 0; rows &= rows - 1 {
			r := &t.rows[bits.TrailingZeros64(rows)+1]
			r.letters, r.locked = r.letters|r.locked, 0
		}
		t.letterRows, t.lockedRows = t.letterRows|t.lockedRows, 0
		s.enqueue(index)
	}
}
