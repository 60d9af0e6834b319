package gridio

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// readBare reads a grid that has no size line, from the current line to the
// end of the data. Nothing in it is skipped but blank lines.
func (r *Reader) readBare() (grid.Grid, error) {
	b := r.newBuilder(r.current.start())
	var emptyRow position
	first := line{length: r.current.length, chars: slices.Clone(r.current.chars[:1])}
	gaps, afterBlank := 0, false
	for {
		switch l := &r.current; {
		case l.kind == emptyFields || l.kind == blank && l.hadTab && b.spacing == apart:
			emptyRow = l.start()
		case l.kind == blank:
			afterBlank = true
		case l.kind == text && emptyRow.line > 0:
			return nil, emptyRow.refuse("a row of empty fields inside a grid; write '.' for floor, or remove the row")
		case l.kind == text && l.start().column != first.start().column && (b.spacing == apart || l.length == first.length):
			return nil, l.start().refuse("this row starts in another column than the first, so a blank may be meant as a cell; " +
				"write '.' for floor, or line the rows up")
		case l.kind == text:
			if err := b.addBareRow(); err != nil {
				return nil, err
			}
			if afterBlank {
				gaps, afterBlank = gaps+1, false
			}
		case l.kind == numeric && !l.isTerminator():
			return nil, l.start().refuse(fmt.Sprintf("%s follows rows that have no size line; give them one above line %d, "+
				"or remove them if they are a title", l.excerpt(), b.origin.line))
		default:
			r.unreadLine()
			r.finished = true
			b.rows = len(b.cells) / b.cols
			if 0 < gaps && gaps < b.rows-1 {
				r.warn("read the rows on both sides of a blank line as one grid; several grids need size lines")
			}
			return b.finish()
		}
		for emptyRow.line == 0 && !afterBlank && first.start().column == 1 && len(b.cells)/b.cols < min(grid.MaxSide, grid.MaxCells/b.cols) &&
			b.addPlainRow() {
		}
		if err := r.readLine(); err != nil {
			return nil, err
		}
	}
}

func (b *builder) addBareRow() error {
	row, err := b.parseRow(true)
	if err != nil {
		return err
	}
	if b.cols == 0 {
		b.cols = len(row.cells)
	}
	if err := grid.CheckSize(len(b.cells)/b.cols+1, b.cols); err != nil {
		return row.at.refuse(err.Error())
	}
	return b.add(row)
}
