package gridio

import (
	"bytes"
	"fmt"

	"github.com/bfslab/bfslab/grid"
)

// readSized reads the grid under a size line that holds first and second.
func (r *Reader) readSized(at position, first, second int) (grid.Grid, error) {
	if err := grid.CheckSize(first, second); err != nil {
		return nil, at.refuse(err.Error())
	}
	b := r.newBuilder(at)
	b.rows, b.cols = first, second
	shape := orientation{builder: b, first: first, second: second}
	if err := shape.readFirstRows(); err != nil {
		return nil, err
	}
	for len(b.cells) < b.rows*b.cols {
		if b.addPlainRow() {
			continue
		}
		row, ok, err := shape.nextRow(len(b.cells) / b.cols)
		if ok {
			err = shape.add(row)
		}
		if err != nil {
			return nil, err
		}
	}
	return b.finish()
}

// orientation works out which number of a size line is the width. It is the
// second in all formats but BAPC, and the symbols that tell the formats apart
// may come as late as the last row. Until they do, the first row's width is
// taken on trust.
type orientation struct {
	*builder
	first, second int
	firstRow      position
}

// declared returns the shape that the size line means, if that is known yet.
func (o *orientation) declared() (rows, cols int, known bool) {
	if o.alphabets == bapcSymbols {
		return o.second, o.first, true
	}
	return o.first, o.second, o.alphabets&bapcSymbols == 0 || o.first == o.second
}

// readFirstRows reads until a row shows the width. A row with an ellipsis does not.
func (o *orientation) readFirstRows() error {
	var known bool
	o.rows, o.cols, known = o.declared()
	if known && o.addPlainRow() {
		return nil
	}
	var held []row
	for settled := false; !settled; {
		r, ok, err := o.nextRow(len(held))
		if err != nil {
			return err
		} else if !ok {
			continue
		}
		o.firstRow = r.at
		o.rows, o.cols, known = o.declared()
		if r.ellipsis < 0 && len(r.cells) == o.rows {
			o.rows, o.cols = o.cols, o.rows
		}
		r.cells = bytes.Clone(r.cells)
		held = append(held, r)
		settled = known || r.ellipsis < 0 || len(held) == max(o.first, o.second)
	}
	if len(held) > o.rows {
		return held[o.rows].at.refuse(fmt.Sprintf("more rows than the %d that the size line declares; fix the size", o.rows))
	}
	for _, r := range held {
		if err := o.add(r); err != nil {
			return err
		}
	}
	return nil
}

// add appends a row, unless it shows that the trust in the first was misplaced.
func (o *orientation) add(r row) error {
	rows, cols, known := o.declared()
	fits := len(r.cells) == o.cols || r.ellipsis >= 0
	switch {
	case cols == o.cols, fits && !known:
		return o.builder.add(r)
	case !fits && len(r.cells) == cols:
		o.cols = cols
		return o.wrongWidth(o.firstRow, rows)
	}
	return o.firstRow.refuse(fmt.Sprintf("the size line (line %d) says %s of %d, but this row has %s, as in %s of %d: "+
		"the two numbers look swapped; exchange them",
		o.origin.line, plural(rows, "row"), cols, plural(rows, "cell"), plural(cols, "row"), rows))
}

// nextRow reads one line, which is a row if ok and otherwise blank.
func (o *orientation) nextRow(rowsSoFar int) (r row, ok bool, err error) {
	if err := o.readLine(); err != nil {
		return row{}, false, err
	}
	switch o.current.kind {
	case blank, emptyFields:
		return row{}, false, nil
	case text:
		r, err = o.parseRow(false)
		return r, err == nil, err
	}
	return row{}, false, o.current.start().refuse(fmt.Sprintf("%s after %d of the %s that the size line (line %d) declares; "+
		"add the missing rows, or fix the size",
		o.current.arrival(), rowsSoFar, plural(o.rows, "row"), o.origin.line))
}
