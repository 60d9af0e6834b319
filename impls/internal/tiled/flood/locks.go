package flood

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/cpu"
)

// locks is what a search knows of the keys, whichever way it goes.
type locks struct {
	missing  [grid.Letters]int
	complete uint8 // a bit for each letter that misses no key
	found    bool
	waiting  [grid.Letters][]int32 // locked doors that the queue has reached, and marked
}

func (l *locks) reset(g *grid.Doors) {
	l.missing, l.found, l.complete = g.Required(), false, 0
	for letter, keys := range &l.missing {
		if l.waiting[letter] = l.waiting[letter][:0]; keys == 0 {
			l.complete |= 1 << letter
		}
	}
}

// take collects a key or a treasure.
func (l *locks) take(symbol byte) {
	if symbol == grid.Treasure {
		l.found = true
	} else if l.missing[symbol-grid.FirstKey]--; l.missing[symbol-grid.FirstKey] == 0 {
		l.complete |= 1 << (symbol - grid.FirstKey)
	}
}

// goesOn reports whether there is neither a treasure nor a door to see to.
func (e *Engine) goesOn() bool { return !e.found && e.complete == e.opened }

// collect takes the prizes that have been reached in the tile that holds a word.
func (e *Engine) collect(word int) {
	tile := word / tileRows
	for rows := e.prizeRows[tile]; rows != 0 && !e.found; rows &= rows - 1 {
		word := tile*tileRows + bits.TrailingZeros32(rows)
		if e.collectRow(word); e.letters[word]&e.Floor[word] == 0 {
			e.prizeRows[tile] &^= rows & -rows
		}
	}
}

// collectRow takes the prizes that have been reached in a word of a tile that has any.
func (e *Engine) collectRow(word int) {
	got := e.letters[word] & e.Floor[word] &^ e.Open[word]
	if got == 0 {
		return
	}
	e.letters[word] ^= got
	y, x := e.corner(word)
	for row := e.Cells[y*e.Stride+x:]; got != 0; got &= got - 1 {
		e.take(row[e.firstOf(got)])
	}
}

// unlock makes floor of the doors of the complete letters, in the tiles in use.
// The others get them as floor when they are needed.
func (e *Engine) unlock() {
	letters := e.complete &^ e.opened
	e.opened = e.complete
	for i := range e.targets {
		e.targets[i].tried = false
	}
	for _, first := range e.inUse {
		if uint8(*e.stateOf(int(first))&anyLocked)&letters != 0 {
			e.openDoors(int(first), letters)
		}
	}
	for ; letters != 0; letters &= letters - 1 {
		for _, cell := range e.waiting[bits.TrailingZeros8(letters)] {
			e.plant(e.queue.PlaceOf(cell))
		}
	}
}

// openDoors opens a tile's doors of some letters, and queues those that the flood touches.
func (e *Engine) openDoors(first int, opened uint8) {
	open := tileOf(e.Open, first)
	e.words.Reserve(tileRows)
	for rows := e.makeFloor(first, opened); rows != 0; rows &= rows - 1 {
		y := bits.TrailingZeros32(rows) % tileRows
		open[y] |= e.spare[y]
		if y+1 < tileRows { // the next row's new doors must not look reached
			open[y+1] |= e.spare[y+1]
		}
		e.offer(first+y, e.touching(first+y, e.spare[y]))
	}
}

// makeFloor moves a tile's doors of some letters from letters to Floor. It
// leaves them in p.spare, and returns a bit for each row that has any.
func (p *planes) makeFloor(first int, opened uint8) (rows uint32) {
	floor, letters, doors, s := tileOf(p.Floor, first), tileOf(p.letters, first), &p.spare, p.stateOf(first)
	switch *s &^= state(opened); {
	case *s&anyLocked == 0:
		*doors = *letters
	case cpu.Vectorised() || isCrowded(letters):
		p.read(first, doors, &p.unused)
	default: // without vectors it is quicker to read a few doors than to pack the tile again
		top, left := p.corner(first)
		var others uint64
		for y := range doors {
			locked := letters[y] &^ floor[y]
			if doors[y] = 0; locked != 0 {
				doors[y] = p.doorsAmong(p.Cells[(top+y)*p.Stride+left:], locked, opened)
			}
			others |= locked ^ doors[y]
		}
		if others == 0 {
			*s &^= anyLocked
		}
	}
	for y := tileRows - 1; y >= 0; y-- {
		row := doors[y] & letters[y] &^ floor[y]
		doors[y], floor[y], letters[y] = row, floor[y]|row, letters[y]^row
		rows = rows<<1 | uint32((row|-row)>>63)
	}
	return rows
}

// doorsAmong returns those of a row's locked doors that have one of some letters.
func (p *planes) doorsAmong(row []byte, locked uint64, letters uint8) (doors uint64) {
	for ; locked != 0; locked &= locked - 1 {
		doors |= locked & -locked & -uint64(letters>>((row[p.firstOf(locked)]-grid.FirstDoor)&7)&1)
	}
	return doors
}
