package tiled

import (
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file hands the grid's bytes to the packing kernels, which read whole blocks.
// Most bands are read in place. The first and the last ones may reach outside
// the grid, and are read from copies with blank rows around them.

// ends holds those copies. A strip is copied just before it is packed.
type ends struct {
	head, tail []byte
	tailFrom   int // the first band in tail
}

// resizeEnds makes room for the copies.
func (p *planes) resizeEnds() {
	const slack = side - 1 // the most that a kernel reads beyond a band
	bandSize := side * p.cols
	p.ends.tailFrom = 1 + max(len(p.cells)-p.startOf(1)-slack, 0)/bandSize
	if p.isAtEnd(1) && p.ends.tailFrom > 1 {
		p.ends.head = buffer.Resize(p.ends.head, bandSize+slack)
	}
	p.ends.tail = buffer.Resize(p.ends.tail, (p.bands-1-p.ends.tailFrom)*bandSize+slack)
}

// startOf returns the cell at which a band starts, which may lie outside the grid.
func (p *planes) startOf(band int) int { return p.cellOf(point{band * side, p.first.x}) }

// isAtEnd reports whether a band is read from a copy.
func (p *planes) isAtEnd(band int) bool { return band >= p.ends.tailFrom || p.startOf(band) < 0 }

// textOf returns the bytes under a band.
func (p *planes) textOf(band int) kernel.Band {
	text := kernel.Band{Cols: p.cols}
	switch {
	case !p.isAtEnd(band):
		text.Cells = p.cells[p.startOf(band):]
	case band >= p.ends.tailFrom:
		text.Cells = p.ends.tail[(band-p.ends.tailFrom)*side*p.cols:]
	default:
		text.Cells = p.ends.head
	}
	return text
}

// copyIfAtEnd fills in a strip's text, unless that is read in place.
func (p *planes) copyIfAtEnd(s strip) {
	if !p.isAtEnd(s.band) {
		return
	}
	room := p.textOf(s.band).Cells
	start := p.startOf(s.band)
	left := (s.left - 1) * side
	right := min((s.end-1)*side, p.cols)
	if right-left == p.cols { // the rows follow each other, and are copied as one piece
		blanks := max(-start, 0)
		clear(room[:blanks])
		copied := copy(room[blanks:side*p.cols], p.cells[start+blanks:])
		clear(room[blanks+copied : side*p.cols])
		return
	}
	for offset := 0; offset < side*p.cols; offset += p.cols {
		row := room[offset:][left:right]
		if isInGrid := 0 <= start+offset && start+offset < len(p.cells); isInGrid {
			copy(row, p.cells[start+offset+left:])
		} else {
			clear(row)
		}
	}
}
