package spread

import "github.com/bfslab/bfslab/grid"

// A Tree is what a search has reached in a Doors grid, and how.
type Tree struct {
	Shape
	Order     []int32 // the cells reached, each after its parent
	Opened    []byte  // the letters, from 0, whose keys were all collected, in order
	OpenedAt  []int   // for each of those, how much of Order had been reached before
	Collected [grid.Letters]int
	Treasure  int32 // the first treasure in Order, or Unreached

	grid    *grid.Doors
	cameBy  []byte                // by cell: the step that first touched it, or 0
	waiting [grid.Letters][]int32 // the locked doors that have been touched
	isOpen  [grid.Letters]bool
	head    int // of Order: the cells before it have had their neighbours added
}

// Explore floods g up to its locked doors, opens one letter, and so on, until nothing more can be reached.
func Explore(g *grid.Doors) *Tree {
	t := newTree(g)
	for t.grow() {
	}
	return t
}

// ExploreToTreasure is Explore that stops at the first treasure.
func ExploreToTreasure(g *grid.Doors) *Tree {
	t := newTree(g)
	for t.Treasure == Unreached && t.grow() {
	}
	return t
}

func newTree(g *grid.Doors) *Tree {
	return &Tree{
		Shape:    Shape{g.Rows(), g.Cols()},
		Order:    []int32{int32(g.Start())},
		Treasure: Unreached,
		grid:     g,
		cameBy:   make([]byte, len(g.Cells())),
	}
}

// Parent returns the cell from which a cell was first touched. It is Unreached for the start, and for an untouched cell.
func (t *Tree) Parent(cell int32) int32 {
	if t.cameBy[cell] == 0 {
		return Unreached
	}
	return cell - int32(t.Offset(t.cameBy[cell]))
}

// Reached reports whether a cell is in Order.
func (t *Tree) Reached(cell int) bool {
	symbol := t.grid.Cells()[cell]
	return symbol == grid.Start || t.cameBy[cell] != 0 && !t.isLocked(symbol)
}

func (t *Tree) isLocked(symbol byte) bool {
	return grid.IsDoor(symbol) && !t.isOpen[symbol-grid.FirstDoor]
}

// grow adds the neighbours of the next cell, or else opens a letter. It reports whether it could do either.
func (t *Tree) grow() bool {
	if t.head == len(t.Order) {
		return t.openLetter()
	}
	at := int(t.Order[t.head])
	t.head++
	cells := t.grid.Cells()
	for next := range t.Neighbours(at) {
		symbol := cells[next]
		if symbol == grid.DoorsWall || symbol == grid.Start || t.cameBy[next] != 0 {
			continue
		}
		t.cameBy[next] = t.Step(at, next)
		switch {
		case t.isLocked(symbol):
			letter := symbol - grid.FirstDoor
			t.waiting[letter] = append(t.waiting[letter], int32(next))
			continue
		case grid.IsKey(symbol):
			t.Collected[symbol-grid.FirstKey]++
		case symbol == grid.Treasure && t.Treasure == Unreached:
			t.Treasure = int32(next)
		}
		t.Order = append(t.Order, int32(next))
	}
	return true
}

// openLetter opens the first letter that has all its keys and a door waiting, if there is one.
func (t *Tree) openLetter() bool {
	for letter, required := range t.grid.Required() {
		if len(t.waiting[letter]) == 0 || t.Collected[letter] < required {
			continue
		}
		t.Opened = append(t.Opened, byte(letter))
		t.OpenedAt = append(t.OpenedAt, len(t.Order))
		t.Order = append(t.Order, t.waiting[letter]...)
		t.waiting[letter] = nil
		t.isOpen[letter] = true
		return true
	}
	return false
}
