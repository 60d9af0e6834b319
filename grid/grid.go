// Package grid holds the grids of the lab's two problems, [Fire] and [Doors].
//
// A grid is its size, one byte a cell, and the few facts that reading it gives
// anyway. A cell is named by its index, row*Cols() + column. Grids never change
// once made, so any number of goroutines may share one; the slices that their
// methods return are the grid's own and must not be written to.
package grid

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/bfslab/bfslab/grid/internal/scan"
)

// The limits on a grid's size.
const (
	MaxSide  = 100_000
	MaxCells = 100_000_000
)

// Floor is an empty cell in both problems.
const Floor = '.'

// A Problem names one of the two problems.
type Problem string

// The two problems.
const (
	ProblemFire  Problem = "fire"
	ProblemDoors Problem = "doors"
)

// A Grid is a [*Fire], a [*Doors] or a [*Terrain].
type Grid interface {
	Rows() int
	Cols() int
	Cells() []byte
	isGrid()
}

// ProblemOf returns the problem that g poses, or "" for a Terrain.
func ProblemOf(g Grid) Problem {
	switch g.(type) {
	case *Fire:
		return ProblemFire
	case *Doors:
		return ProblemDoors
	}
	return ""
}

// CheckSize returns an error that states the limit, if rows×cols is outside it.
func CheckSize(rows, cols int) error {
	switch {
	case rows < 1 || cols < 1:
		return fmt.Errorf("size %d×%d is empty: each side must be at least 1", rows, cols)
	case rows > MaxSide || cols > MaxSide || int64(rows)*int64(cols) > MaxCells:
		return fmt.Errorf("size %d×%d is over the limit of 100,000 cells a side and 100 million cells a grid", rows, cols)
	}
	return nil
}

// area is what all grids have.
type area struct {
	rows, cols int
	cells      []byte
}

func newArea(rows, cols int, cells []byte) (area, error) {
	if err := CheckSize(rows, cols); err != nil {
		return area{}, err
	}
	if len(cells) != rows*cols {
		return area{}, fmt.Errorf("a %d×%d grid has %d cells, not %d", rows, cols, rows*cols, len(cells))
	}
	return area{rows, cols, cells}, nil
}

// Rows returns the grid's height.
func (a *area) Rows() int { return a.rows }

// Cols returns the grid's width.
func (a *area) Cols() int { return a.cols }

// Cells returns the cells, row by row.
func (a *area) Cells() []byte { return a.cells }

func (a *area) isGrid() {}

// features yields the index and symbol of each cell that is not known.
// A symbol that is added to known meanwhile may still come a few times.
func (a *area) features(known *scan.Known) iter.Seq2[int, byte] {
	return func(yield func(int, byte) bool) {
		var found [scan.OthersBatch]int32
		for base := 0; base < len(a.cells); base += len(found) {
			batch := a.cells[base:min(base+len(found), len(a.cells))]
			for _, i := range found[:known.Others(found[:], batch)] {
				if !yield(base+int(i), batch[i]) {
					return
				}
			}
		}
	}
}

// list appends cell to the earlier cells with its symbol. Once they are many it
// counts the rest, which costs less time and memory than growing by steps.
func (a *area) list(earlier []int32, cell int) []int32 {
	if len(earlier) == 1024 {
		earlier = slices.Grow(earlier, bytes.Count(a.cells[cell:], a.cells[cell:cell+1]))
	}
	return append(earlier, int32(cell))
}

func (a *area) errorAt(cell int, cause string) error {
	return fmt.Errorf("row %d, column %d: %s", cell/a.cols+1, cell%a.cols+1, cause)
}

func (a *area) unknownSymbol(cell int, symbols string) error {
	return a.errorAt(cell, fmt.Sprintf("%+q is not one of the symbols %s", a.cells[cell:cell+1], symbols))
}
