package tiled

import (
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// text hands the grid's bytes to the packing kernels, which read whole blocks.
// Most bands are read in place. The first and the last ones may reach outside
// the grid, and are read from copies with blanks around them.
type text struct {
	head, tail []byte
	tailFrom   int // the first band in tail
}

// copyEnds prepares p.text for the grid.
func (p *planes) copyEnds() {
	bandSize, slack := side*p.cols, side-1
	p.text.tailFrom = 1 + max(len(p.cells)+p.blankCells()-slack, 0)/bandSize
	p.text.tail = p.copyBands(p.text.tail, p.text.tailFrom, p.bands-1)
	if p.blankCells() > 0 && p.text.tailFrom > 1 {
		p.text.head = p.copyBands(p.text.head, 1, 2)
	}
}

// blankCells is how far into the first band the grid starts.
func (p *planes) blankCells() int { return (p.first.y - side) * p.cols }

// startOf returns the cell at which a band starts, which may lie outside the grid.
func (p *planes) startOf(band int) int { return (band-1)*side*p.cols - p.blankCells() }

func (p *planes) copyBands(room []byte, from, to int) []byte {
	room = buffer.Resize(room, (to-from)*side*p.cols+side)
	clear(room)
	start := p.startOf(from)
	copy(room[max(-start, 0):], p.cells[max(start, 0):])
	return room
}

// source returns the text under a row of blocks, which are numbered from the margin's 0.
func (p *planes) source(band int) kernel.Band {
	source := kernel.Band{Cells: p.text.head, Cols: p.cols}
	if start := p.startOf(band); band >= p.text.tailFrom {
		source.Cells = p.text.tail[start-p.startOf(p.text.tailFrom):]
	} else if start >= 0 {
		source.Cells = p.cells[start:]
	}
	return source
}
