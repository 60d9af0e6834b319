// Package spread is a plain breadth-first search that keeps its distances, for
// the code that places things on grids and explains them. No solver uses it.
//
// A [Field] has each cell's distance from some sources. A [Tree] has what can be reached in Doors, and by which way
// (explore.go). [WorkOn] counts what an ordinary search does (work.go). The order in which a Field reaches cells
// decides where package gen puts things, so it must never change.
package spread

import (
	"iter"
	"math"
)

// Unreached is the distance of a cell that the search did not come to.
const Unreached = -1

// Shape is the size of a grid.
type Shape struct{ Rows, Cols int }

// Neighbours yields the cells beside cell: up, down, left, right.
func (s Shape) Neighbours(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		col := int(uint32(cell) % uint32(s.Cols))
		for _, next := range [4]struct {
			cell   int
			inside bool
		}{
			{cell - s.Cols, cell >= s.Cols},
			{cell + s.Cols, cell+s.Cols < s.Rows*s.Cols},
			{cell - 1, col > 0},
			{cell + 1, col+1 < s.Cols},
		} {
			if next.inside && !yield(next.cell) {
				return
			}
		}
	}
}

// Step returns the letter, U, D, L or R, for moving between two neighbouring cells.
func (s Shape) Step(from, to int) byte {
	switch to - from {
	case -s.Cols:
		return 'U'
	case s.Cols:
		return 'D'
	case -1:
		return 'L'
	}
	return 'R'
}

// Offset returns what a step adds to a cell's number.
func (s Shape) Offset(step byte) int {
	switch step {
	case 'U':
		return -s.Cols
	case 'D':
		return s.Cols
	case 'L':
		return -1
	}
	return 1
}

// OnBorder reports whether cell is in the first or last row or column.
func (s Shape) OnBorder(cell int) bool {
	row := cell / s.Cols
	col := cell % s.Cols
	return row == 0 || col == 0 || row == s.Rows-1 || col == s.Cols-1
}

// A Field is the result of a search. The zero value is ready for Fill.
type Field struct {
	Distance []int32 // by cell
	Order    []int32 // the cells reached, nearest first
}

// Fill searches from sources over every cell that is not wall, in f's memory.
func (f *Field) Fill(shape Shape, cells []byte, wall byte, sources ...int32) {
	f.FillUpTo(math.MaxInt32, shape, cells, wall, sources...)
}

// FillUpTo is Fill that goes no further than so many steps.
func (f *Field) FillUpTo(steps int32, shape Shape, cells []byte, wall byte, sources ...int32) {
	if len(f.Distance) != len(cells) {
		f.Distance = make([]int32, len(cells))
		f.Order = make([]int32, 0, len(cells))
	}
	distance := f.Distance
	order := append(f.Order[:0], sources...)
	for i := range distance {
		distance[i] = Unreached
	}
	for _, cell := range sources {
		distance[cell] = 0
	}
	for head := 0; head < len(order) && distance[order[head]] < steps; head++ {
		at := order[head]
		for next := range shape.Neighbours(int(at)) {
			if cells[next] != wall && distance[next] == Unreached {
				distance[next] = distance[at] + 1
				order = append(order, int32(next))
			}
		}
	}
	f.Order = order
}
