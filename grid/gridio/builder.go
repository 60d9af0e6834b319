package gridio

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// A builder collects the rows of one grid.
type builder struct {
	*Reader
	origin      position // the size line, or a bare grid's first row
	rows, cols  int      // rows is 0 until the end of a bare grid
	cells       []byte
	spacing     spacing
	starts      []position
	doubtfulAs  []position // each is a door or CSES's runner; the file has yet to say
	folded      position   // the first lower-case s, g or x
	widened     position   // the most indented row with an ellipsis
	leastIndent int        // the first column in which a row starts
}

func (b *builder) noteIndent(column int) {
	b.leastIndent = min(cmp.Or(b.leastIndent, column), column)
}

// A row is one line's cells in the symbols of package grid.
type row struct {
	cells    []byte
	at       position
	ellipsis int // its index in cells, or -1
}

// parseRow checks the current line's symbols, and narrows the file's alphabet by them.
func (b *builder) parseRow(bare bool) (row, error) {
	l := &b.current
	chars, how, err := l.cells(b.charRoom[:0], bare)
	if err != nil {
		return row{}, err
	}
	b.charRoom = chars
	if bare && l.leadingField {
		return row{}, position{l.number, 1}.refuse("an empty field starts this row; write '.' for floor, or add a size line")
	}
	if b.spacing == unknownSpacing {
		b.spacing = how
	} else if how != unknownSpacing && how != b.spacing {
		return row{}, l.start().refuse("cells are set apart in some rows of this grid and not in others; floor is '.', never a blank")
	}

	r := row{cells: b.rowRoom[:0], at: l.start(), ellipsis: -1}
	for i, c := range chars {
		symbol := byte(grid.Floor)
		switch {
		case c.r != ellipsis:
			symbol, err = b.symbol(c.r, l.at(c))
		case bare:
			err = l.at(c).refuse("'…' is probably dots joined by an editor, and without a size line their number cannot be told; " +
				"type the dots again")
		case l.leadingField || l.trailingField:
			err = l.at(c).refuse("'…' in a row with an empty field, so its length cannot be told; type the dots again")
		case r.ellipsis >= 0:
			err = l.at(c).refuse("two ellipsis characters '…' in a row, probably dots joined by an editor; " +
				"their lengths cannot be told, so type the dots again")
		default:
			r.ellipsis = i
		}
		if err != nil {
			return row{}, err
		}
		r.cells = append(r.cells, symbol)
	}
	b.noteIndent(r.at.column)
	if r.ellipsis >= 0 && r.at.column > b.widened.column {
		b.widened = r.at
	}
	b.rowRoom = r.cells
	return r, nil
}

func (b *builder) symbol(r rune, at position) (byte, error) {
	narrowed := b.alphabets.with(r)
	if narrowed == 0 {
		return 0, at.refuse(b.alphabets.stray(r))
	}
	b.alphabets = narrowed
	symbol := meaning[narrowed.index()][r]
	if narrowed == pojSymbols && isFoldedDoorsSymbol(r) && b.folded.line == 0 {
		b.folded = at
	}
	switch {
	case r == 'A' && !narrowed.decided() && len(b.doubtfulAs) < 2:
		b.doubtfulAs = append(b.doubtfulAs, at)
	case symbol == grid.Runner || symbol == grid.Start:
		b.starts = append(b.starts, at)
		return symbol, b.checkOneStart()
	}
	return symbol, nil
}

func (b *builder) startName() string {
	if b.alphabets == pojSymbols {
		return "start S"
	}
	return "runner " + b.alphabets.first().start
}

func (b *builder) checkOneStart() error {
	if len(b.starts) < 2 {
		return nil
	}
	return b.starts[1].refuse(fmt.Sprintf("a second %s, after the one at line %d, column %d; a grid has exactly one",
		b.startName(), b.starts[0].line, b.starts[0].column))
}

// add appends a parsed row, widening its ellipsis.
func (b *builder) add(r row) error {
	if missing := b.cols - len(r.cells); r.ellipsis >= 0 && missing >= 0 {
		r.cells = slices.Insert(r.cells, r.ellipsis, bytes.Repeat([]byte{grid.Floor}, missing)...)
		if !b.warnedOfEllipsis {
			b.warnedOfEllipsis = true
			b.warn(fmt.Sprintf("line %d: read '…' as the dots that fill the row, here and wherever else it stands", r.at.line))
		}
	}
	switch {
	case len(r.cells) == b.cols:
		n := copy(b.nextRow(), r.cells)
		b.cells = b.cells[:len(b.cells)+n]
		return nil
	case b.rows == 0:
		return r.at.refuse(fmt.Sprintf("this row has %s where the first has %d; make them equal", plural(len(r.cells), "cell"), b.cols))
	}
	return b.wrongWidth(r.at, len(r.cells))
}

func (b *builder) wrongWidth(at position, width int) error {
	return at.refuse(fmt.Sprintf("this row has %s where the size line (line %d) declares %d; fix the row or the size",
		plural(width, "cell"), b.origin.line, b.cols))
}

// addPlainRow tries the fast path on the next line. It leaves a second start
// for finish to refuse.
func (b *builder) addPlainRow() bool {
	if b.spacing == apart {
		return false
	}
	row := b.nextRow()
	if !b.source.plainRow(row, &plainIn[b.alphabets]) {
		if !b.alphabets.decided() || !b.source.plainRow(row, &withStart[b.alphabets.index()]) {
			return false
		}
		start := meaning[b.alphabets.index()][b.alphabets.first().start[0]]
		for from := 0; len(b.starts) < 2; {
			i := bytes.IndexByte(row[from:], start)
			if i < 0 {
				break
			}
			from += i + 1
			b.starts = append(b.starts, position{b.source.line, from})
		}
	}
	b.cells = b.cells[:len(b.cells)+b.cols]
	b.noteIndent(1)
	if b.cols > 1 {
		b.spacing = joined
	}
	return true
}

// nextRow returns the room for one more row. A size line is only a claim, so
// memory for a large grid comes as the input bears it out.
func (b *builder) nextRow() []byte {
	const onTrust = 8 << 20
	used := len(b.cells)
	if used+b.cols > cap(b.cells) {
		want := max(2*used, b.cols)
		if total := b.rows * b.cols; total > 0 {
			want = min(total, max(onTrust, 2*used))
			if int64(total) <= b.inputSize || total <= 2*used+onTrust {
				want = total
			}
		}
		b.cells = append(make([]byte, 0, want), b.cells...)
	}
	return b.cells[used : used+b.cols]
}

// finish makes the grid. The first grid fixes the file's alphabet.
func (b *builder) finish() (grid.Grid, error) {
	if b.widened.column > b.leastIndent {
		return nil, b.widened.refuse("this row has '…' and is indented further than another, so its length cannot be told; type the dots again")
	}
	b.alphabets = b.alphabets.likeliest()
	if b.alphabets == mapSymbols {
		return grid.NewTerrain(b.rows, b.cols, b.cells)
	}
	if b.alphabets == csesSymbols && len(b.doubtfulAs) > 0 {
		b.starts = append(b.doubtfulAs, b.starts...)
		b.cells[bytes.IndexByte(b.cells, 'A')] = grid.Runner
	}
	if len(b.starts) == 0 {
		return nil, b.origin.refuse(fmt.Sprintf("this grid has no %s; it needs exactly one", b.startName()))
	}
	if err := b.checkOneStart(); err != nil {
		return nil, err
	}
	if b.alphabets != pojSymbols {
		return grid.NewFire(b.rows, b.cols, b.cells)
	}
	g, err := grid.NewDoors(b.rows, b.cols, b.cells)
	if err == nil && b.folded.line > 0 && (g.Keys() != [grid.Letters]int{} || g.KeylessDoors() != "") {
		return nil, b.folded.refuse("lower-case s, g or x in a grid with keys or doors, where case tells a key from a door; " +
			"write S, G and X as capitals")
	}
	return g, err
}
