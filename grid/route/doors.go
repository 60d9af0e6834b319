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
	tree := spread.ExploreToTreasure(g)
	if tree.Treasure != spread.Unreached {
		return Doors{Found: true, Steps: walkToTreasure(g, tree)}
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
	cells := g.Cells()
	var queue []int32
	queued := make([]bool, len(cells))
	push := func(cell int) {
		if !queued[cell] && !tree.Reached(cell) && cells[cell] != grid.DoorsWall {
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
		at := int(queue[head])
		touched := false
		for next := range tree.Neighbours(at) {
			touched = touched || tree.Reached(next)
		}
		if !touched {
			for next := range tree.Neighbours(at) {
				push(next)
			}
		} else if letter := cells[at] - grid.FirstDoor; !letters[letter] { // only a locked door can have been touched
			letters[letter] = true
			pushAll(grid.FirstKey + letter)
		}
	}
	return letters
}

// walkToTreasure makes one tour of the tree for each needed letter, in the order in
// which they were completed, and then goes to the treasure. A letter's keys were
// all found before it opened, so its tour passes only doors of earlier letters.
func walkToTreasure(g *grid.Doors, tree *spread.Tree) string {
	w := walker{Tree: tree, at: int32(g.Start()), marks: make([]uint8, len(g.Cells()))}
	var needed [grid.Letters]bool
	mark := func(cell int32, tour uint8) {
		for ; cell != spread.Unreached && w.marks[cell]&tour == 0; cell = tree.Parent(cell) {
			w.marks[cell] |= tour
			if symbol := g.Cells()[cell]; grid.IsDoor(symbol) {
				needed[symbol-grid.FirstDoor] = true
			}
		}
	}
	const lastTour = 1 << grid.Letters
	mark(tree.Treasure, lastTour)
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
	at    int32
	steps []byte
	// marks has a bit for each tour that must still pass a cell. A tour's cells
	// form a subtree that includes the root.
	marks []uint8
}

// tour visits every cell marked for it, depth first, and stops on the last
// leaf. A mark is cleared on the way up, when nothing is left below it.
func (w *walker) tour(tour uint8) {
	lastLeaf := w.at
	stepsToLastLeaf := len(w.steps)
	for descending := true; ; {
		if child := w.markedChild(tour); child != spread.Unreached {
			descending = true
			w.stepTo(child)
			continue
		}
		if descending && w.marks[w.at]&tour != 0 {
			lastLeaf = w.at
			stepsToLastLeaf = len(w.steps)
			descending = false
		}
		w.marks[w.at] &^= tour
		parent := w.Parent(w.at)
		if parent == spread.Unreached {
			break
		}
		w.stepTo(parent)
	}
	// The walker is back at the root, so undo the climb.
	w.at = lastLeaf
	w.steps = w.steps[:stepsToLastLeaf]
}

// markedChild returns a child of the walker's cell that a tour must still pass, or Unreached.
func (w *walker) markedChild(tour uint8) int32 {
	child := int32(spread.Unreached)
	for cell := range w.Neighbours(int(w.at)) {
		if w.marks[cell]&tour != 0 && w.Parent(int32(cell)) == w.at {
			child = int32(cell)
		}
	}
	return child
}

func (w *walker) stepTo(cell int32) {
	w.steps = append(w.steps, w.Step(int(w.at), int(cell)))
	w.at = cell
}
