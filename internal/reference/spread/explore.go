package spread

import "github.com/bfslab/bfslab/grid"

// A Tree is everything that can be reached in a Doors grid, and how.
type Tree struct {
	Parent    []int32 // by cell: where it was reached from; negative for the start and the unreached
	Order     []int32 // the cells reached, each after its parent
	Opened    []byte  // the letters, from 0, whose keys were all collected, in order
	OpenedAt  []int   // for each of those, how much of Order had been reached before
	Collected [grid.Letters]int
}

// Explore floods g up to its locked doors, opens one letter, and so on.
func Explore(g *grid.Doors) *Tree {
	shape, cells, required := Shape{g.Rows(), g.Cols()}, g.Cells(), g.Required()
	t := &Tree{Parent: make([]int32, len(cells)), Order: []int32{int32(g.Start())}}
	for i := range t.Parent {
		t.Parent[i] = Unreached
	}
	var waiting [grid.Letters][]int32
	var open [grid.Letters]bool
	for head := 0; head < len(t.Order); {
		for ; head < len(t.Order); head++ {
			at := t.Order[head]
			for next := range shape.Neighbours(int(at)) {
				symbol := cells[next]
				if symbol == grid.DoorsWall || symbol == grid.Start || t.Parent[next] != Unreached {
					continue
				}
				t.Parent[next] = at
				if letter := symbol - grid.FirstDoor; grid.IsDoor(symbol) && !open[letter] {
					waiting[letter] = append(waiting[letter], int32(next))
					continue
				} else if grid.IsKey(symbol) {
					t.Collected[symbol-grid.FirstKey]++
				}
				t.Order = append(t.Order, int32(next))
			}
		}
		for letter := byte(0); letter < grid.Letters && head == len(t.Order); letter++ {
			if len(waiting[letter]) > 0 && t.Collected[letter] >= required[letter] {
				t.Opened, t.OpenedAt = append(t.Opened, letter), append(t.OpenedAt, head)
				t.Order = append(t.Order, waiting[letter]...)
				open[letter], waiting[letter] = true, nil
			}
		}
	}
	for _, doors := range waiting {
		for _, door := range doors {
			t.Parent[door] = Unreached
		}
	}
	return t
}
