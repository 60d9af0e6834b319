package route

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// Doors is the outcome of a Doors grid.
type Doors struct {
	Found bool
	// Steps is a walk that collects the keys it needs and ends on a treasure.
	// It need not be shortest. It has fewer than 12 steps for each cell of the
	// grid: at most six tours, each along every passage at most twice.
	Steps string
	// Locked lists, where no treasure is found, the doors that bar the way.
	Locked []Lock
	// NoTreasure says that the grid holds none.
	NoTreasure bool
}

// A Lock is a letter whose doors were reached, stay locked, and are in the way.
type Lock struct {
	Door       byte // 'A' to 'E'
	Keys       int  // of its letter in the grid
	OutOfReach int  // among those
}

// Reason says in words why no treasure is found, or is empty.
func (d Doors) Reason() string {
	switch {
	case d.Found:
		return ""
	case d.NoTreasure:
		return "the grid has no treasure"
	case len(d.Locked) == 0:
		return "the treasure is walled off"
	}
	var reasons []string
	for _, lock := range d.Locked {
		why := fmt.Sprintf("%d of %d keys out of reach", lock.OutOfReach, lock.Keys)
		if lock.Keys == 0 {
			why = "the grid has no key for it"
		}
		reasons = append(reasons, fmt.Sprintf("door %c stays locked (%s)", lock.Door, why))
	}
	return strings.Join(reasons, "; ")
}

// Treasure finds a walk to a treasure.
func Treasure(g *grid.Doors) Doors {
	if len(g.Treasures()) == 0 {
		return Doors{NoTreasure: true}
	}
	tree := spread.Explore(g)
	for _, cell := range tree.Order {
		if g.Cells()[cell] == grid.Treasure {
			return Doors{Found: true, Steps: walkTo(g, tree, cell)}
		}
	}
	var outcome Doors
	inTheWay := barring(g, tree)
	for letter, keys := range g.Keys() {
		if inTheWay[letter] {
			outcome.Locked = append(outcome.Locked, Lock{grid.FirstDoor + byte(letter), keys, keys - tree.Collected[letter]})
		}
	}
	return outcome
}

// barring returns the letters whose locked doors stand between the start and a
// treasure, or a missing key of such a letter. It searches back from those goals
// with every door open, as far as the cells that tree has reached.
func barring(g *grid.Doors, tree *spread.Tree) (letters [grid.Letters]bool) {
	shape, cells := spread.Shape{Rows: g.Rows(), Cols: g.Cols()}, g.Cells()
	isReached := func(cell int) bool { return tree.Parent[cell] != spread.Unreached || cell == g.Start() }
	var queue []int32
	queued := make([]bool, len(cells))
	push := func(cell int) {
		if !queued[cell] && !isReached(cell) && cells[cell] != grid.DoorsWall {
			queued[cell] = true
			queue = append(queue, int32(cell))
		}
	}
	pushAll := func(goal byte) {
		for cell, symbol := range cells {
			if symbol == goal {
				push(cell)
			}
		}
	}
	pushAll(grid.Treasure)
	for head := 0; head < len(queue); head++ {
		at, touched := int(queue[head]), false
		for next := range shape.Neighbours(at) {
			touched = touched || isReached(next)
		}
		if !touched {
			for next := range shape.Neighbours(at) {
				push(next)
			}
		} else if letter := cells[at] - grid.FirstDoor; !letters[letter] { // only a locked door can have been touched
			letters[letter] = true
			pushAll(grid.FirstKey + letter)
		}
	}
	return letters
}

// walkTo makes one tour of the tree for each needed letter, in the order in
// which they were completed, and then goes to the treasure. A letter's keys were
// all found before it opened, so its tour passes only doors of earlier letters.
func walkTo(g *grid.Doors, tree *spread.Tree, treasure int32) string {
	w := walker{Tree: tree, shape: spread.Shape{Rows: g.Rows(), Cols: g.Cols()}, at: int32(g.Start()), marks: make([]uint8, len(g.Cells()))}
	var needed [grid.Letters]bool
	mark := func(cell int32, tour uint8) {
		for ; cell >= 0 && w.marks[cell]&tour == 0; cell = tree.Parent[cell] {
			w.marks[cell] |= tour
			if symbol := g.Cells()[cell]; grid.IsDoor(symbol) {
				needed[symbol-grid.FirstDoor] = true
			}
		}
	}
	const lastTour = 1 << grid.Letters
	mark(treasure, lastTour)
	for _, letter := range slices.Backward(tree.Opened) {
		for _, cell := range tree.Order {
			if needed[letter] && g.Cells()[cell] == grid.FirstKey+letter {
				mark(cell, 1<<letter)
			}
		}
	}
	for _, letter := range tree.Opened {
		w.tour(1 << letter)
	}
	w.tour(lastTour)
	return string(w.steps)
}

// A walker moves along the edges of a search tree.
type walker struct {
	*spread.Tree
	shape spread.Shape
	at    int32
	steps []byte
	// marks has a bit for each tour that must still pass a cell. A tour's cells
	// form a subtree that includes the root.
	marks []uint8
}

// tour visits every cell marked for it, depth first, and stops on the last
// leaf. A mark is cleared on the way up, when nothing is left below it.
func (w *walker) tour(tour uint8) {
	end, length := w.at, len(w.steps)
	for descending := true; ; {
		next := w.Parent[w.at]
		for cell := range w.shape.Neighbours(int(w.at)) {
			if w.marks[cell]&tour != 0 && w.Parent[cell] == w.at {
				next = int32(cell)
			}
		}
		if next != w.Parent[w.at] {
			descending = true
		} else if w.marks[w.at]&tour != 0 && descending {
			end, length, descending = w.at, len(w.steps), false
		}
		if next == w.Parent[w.at] {
			w.marks[w.at] &^= tour
		}
		if next < 0 { // back at the root: undo the climb from the last leaf
			w.at, w.steps = end, w.steps[:length]
			return
		}
		w.steps = append(w.steps, step(w.shape, int(w.at), int(next)))
		w.at = next
	}
}
