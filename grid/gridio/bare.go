package gridio

import (
	"fmt"

	"github.com/bfslab/bfslab/grid"
)

// readBare reads a grid that has no size line, from the current line to the
// end of the data. Nothing in it is skipped but blank lines.
func (r *Reader) readBare() (grid.Grid, error) {
	b := r.newBuilder(r.current.start())
	var emptyRow position
	for {
		switch l := &r.current; {
		case l.kind == emptyFields:
			emptyRow = l.start()
		case l.kind == text && emptyRow.line > 0:
			return nil, emptyRow.refuse("a row of empty fields inside a grid; write '.' for floor, or remove the row")
		case l.kind == text:
			if err := b.addBareRow(); err != nil {
				return nil, err
			}
		case l.kind == numeric && !l.isTerminator():
			return nil, l.start().refuse(fmt.Sprintf("%s follows rows that have no size line; give them one above line %d, or remove them if they are a title", l.excerpt(), b.origin.line))
		case l.kind != blank:
			r.unreadLine()
			r.finished = true
			b.rows = len(b.cells) / b.cols
			return b.finish()
		}
		for emptyRow.line == 0 && len(b.cells)/b.cols < min(grid.MaxSide, grid.MaxCells/b.cols) && b.addPlainRow() {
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
