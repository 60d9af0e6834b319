// Package padded copies a grid into a frame one cell wide. Every cell of the
// grid then has four neighbours, at -1, +1, -Stride and +Stride, and a search
// needs no bounds tests.
package padded

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
)

// Outside is the frame of a Fire grid: a runner who sees it can step out.
const Outside = 'O'

// Grid is a framed copy, which a search may write on.
type Grid struct {
	Cells  []byte
	Stride int
}

// Copy makes p a copy of g inside a frame of the given symbol.
func (p *Grid) Copy(g grid.Grid, frame byte) {
	rows, cols, cells := g.Rows(), g.Cols(), g.Cells()
	p.Stride = cols + 2
	p.Cells = buffer.Resize(p.Cells, (rows+2)*p.Stride)
	top := p.Cells[:p.Stride]
	for i := range top {
		top[i] = frame
	}
	for r := range rows {
		row := p.Cells[(r+1)*p.Stride:][:p.Stride]
		row[0], row[cols+1] = frame, frame
		copy(row[1:], cells[r*cols:][:cols])
	}
	copy(p.Cells[(rows+1)*p.Stride:], top)
}

// Index returns where a cell of the original grid is in the copy.
func (p *Grid) Index(cell int32) int32 {
	stride := int32(p.Stride)
	return cell + 2*(cell/(stride-2)) + stride + 1
}

// Sides returns four views of the cells, shifted so that index cell-Stride of
// each is one of that cell's neighbours. They are equally long, which lets the
// compiler check the bounds once for all four.
func (p *Grid) Sides() (up, left, right, down []byte) { return SidesOf(p.Cells, p.Stride) }

// SidesOf is Sides for anything that has a value for each cell of a copy.
func SidesOf[T byte | int32](cells []T, stride int) (up, left, right, down []T) {
	down = cells[2*stride:]
	return cells[:len(down)], cells[stride-1:][:len(down)], cells[stride+1:][:len(down)], down
}
