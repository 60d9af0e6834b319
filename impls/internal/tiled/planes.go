package tiled

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

const (
	side       = kernel.BlockSide  // of a block, and of a tile
	roundSteps = kernel.RoundSteps // the minutes of a round, and the cells between a tile and its window's edge
)

// point is a place in the planes, or a direction.
type point struct{ y, x int }

func (p point) plus(d point, times int) point { return point{p.y + d.y*times, p.x + d.x*times} }
func (p point) reversed() point               { return point{-p.y, -p.x} }
func (p point) dot(d point) int               { return p.y*d.y + p.x*d.x }
func (p point) colour() int                   { return (p.y + p.x) & 1 }

// distance is the Manhattan distance: no way between two cells has fewer steps.
func (p point) distance(to point) int { return max(p.y-to.y, to.y-p.y) + max(p.x-to.x, to.x-p.x) }

var directions = [4]point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// planes is a grid packed into blocks, with an empty margin all round.
// A window has the index of its top left block.
type planes struct {
	blocks      []kernel.Block // each holds rubbish until it is packed
	across      int            // blocks in a band, which is a row of blocks
	bands       int            // the margin's two included
	first, last point          // the grid's corners
	cols        int
	cells       []byte
	ends        ends
}

// reset sizes the planes for g, placed so that the cell where the search starts has the given colour.
func (p *planes) reset(g grid.Grid, cell, colour int) {
	p.cols, p.cells = g.Cols(), g.Cells()
	p.first = point{side + (cell/p.cols+cell%p.cols+colour)&1, side}
	p.last = point{p.first.y + g.Rows() - 1, p.first.x + p.cols - 1}
	p.across, p.bands = p.last.x/side+2, p.last.y/side+2
	p.blocks = buffer.Resize(p.blocks, p.across*p.bands)
	p.resizeEnds()
}

// pointOf and cellOf convert between the grid's cell numbers and points.
func (p *planes) pointOf(cell int) point {
	row := int(uint32(cell) / uint32(p.cols))
	return point{p.first.y + row, p.first.x + cell - row*p.cols}
}

func (p *planes) cellOf(at point) int { return (at.y-p.first.y)*p.cols + at.x - p.first.x }

// inland reports whether at is in the grid and not on its border.
func (p *planes) inland(at point) bool {
	return p.first.y < at.y && at.y < p.last.y && p.first.x < at.x && at.x < p.last.x
}

func (p *planes) index(at point) int           { return at.y>>5*p.across + at.x>>5 }
func (p *planes) block(at point) *kernel.Block { return &p.blocks[p.index(at)] }

// bitOf returns at's bit in its row of a plane.
func bitOf(at point) uint16 { return 1 << (at.x >> 1 & 15) }

func (p *planes) has(plane int, at point) bool {
	return p.block(at)[plane&3][kernel.Slot(at.y)]&bitOf(at) != 0
}

func (p *planes) set(plane int, at point) { p.block(at)[plane&3][kernel.Slot(at.y)] |= bitOf(at) }

func (p *planes) isFloor(at point) bool { return p.has(kernel.Floor+at.colour(), at) }

// seen is for Doors, which marks both colours.
func (p *planes) seen(at point) bool { return p.has(kernel.Seen+at.colour(), at) }

// wallUp takes a cell out of the floor. The grid's own bytes do not change.
func (p *planes) wallUp(at point) {
	p.block(at)[kernel.Floor+at.colour()][kernel.Slot(at.y)] &^= bitOf(at)
}

// windowAround returns the window whose tile, its middle 32×32, holds at.
func (p *planes) windowAround(at point) int {
	return (at.y-roundSteps)>>5*p.across + (at.x-roundSteps)>>5
}

// corner returns the top left cell of a window, or of the block with that index.
func (p *planes) corner(window int) point {
	band := int(uint32(window) / uint32(p.across))
	return point{band * side, (window - band*p.across) * side}
}

func (p *planes) window(window int) (top, bottom *[2]kernel.Block) {
	below := window + p.across
	return (*[2]kernel.Block)(p.blocks[window : window+2]), (*[2]kernel.Block)(p.blocks[below : below+2])
}

// inWindow returns the cell that a bit of row y stands for, in one colour of the
// window at corner.
func inWindow(corner point, colour, y, bit int) point {
	return point{corner.y + y, corner.x + 2*bit + (y+colour)&1}
}
