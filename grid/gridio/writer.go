package gridio

import (
	"bufio"
	"fmt"
	"io"

	"github.com/bfslab/bfslab/grid"
)

// A Writer writes grids exactly as the judges do.
type Writer struct {
	output         *bufio.Writer
	format         Format
	cases, written int
	spelling       [256]byte
	row            []byte
}

// NewWriter returns a Writer for the given number of grids, which some formats
// announce first.
func NewWriter(output io.Writer, format Format, cases int) (*Writer, error) {
	set := alphabetsOf(format)
	if !set.decided() {
		return nil, fmt.Errorf("cannot write the format %q", format)
	}
	if cases < 0 || format.OneCase() && cases != 1 {
		return nil, fmt.Errorf("the %s format cannot hold %d cases", format, cases)
	}
	w := &Writer{output: bufio.NewWriterSize(output, bufferSize), format: format, cases: cases}
	a := set.first()
	for i := len(a.symbols) - 1; i >= 0; i-- { // the first symbol for a meaning wins
		w.spelling[a.meanings[i]] = a.symbols[i]
	}
	if format == UVa || format == BAPC {
		fmt.Fprintln(w.output, cases)
	}
	return w, nil
}

// Write adds one grid, which must be of the format's problem.
func (w *Writer) Write(g grid.Grid) error {
	if grid.ProblemOf(g) != w.format.Problem() {
		return fmt.Errorf("the %s format cannot hold a %T", w.format, g)
	}
	w.written++
	if w.written > w.cases {
		return fmt.Errorf("more grids than the %d announced", w.cases)
	}
	switch w.format {
	case BAPC:
		fmt.Fprintln(w.output, g.Cols(), g.Rows())
	case Map:
		fmt.Fprintf(w.output, "type octile\nheight %d\nwidth %d\nmap\n", g.Rows(), g.Cols())
	default:
		fmt.Fprintln(w.output, g.Rows(), g.Cols())
	}
	for cells := g.Cells(); len(cells) > 0; cells = cells[g.Cols():] {
		w.row = append(append(w.row[:0], cells[:g.Cols()]...), '\n')
		for i, symbol := range w.row[:g.Cols()] {
			w.row[i] = w.spelling[symbol]
		}
		if _, err := w.output.Write(w.row); err != nil {
			return err
		}
	}
	return nil
}

// Close ends the data and flushes it. It does not close the output.
func (w *Writer) Close() error {
	if w.written != w.cases {
		return fmt.Errorf("%s written where %d were announced", plural(w.written, "grid"), w.cases)
	}
	if w.format == POJ {
		w.output.WriteString("0 0\n")
	}
	return w.output.Flush()
}

// WriteAll writes grids as one whole input.
func WriteAll(output io.Writer, format Format, grids ...grid.Grid) error {
	w, err := NewWriter(output, format, len(grids))
	if err != nil {
		return err
	}
	for _, g := range grids {
		if err := w.Write(g); err != nil {
			return err
		}
	}
	return w.Close()
}
