package gridio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/bfslab/bfslab/grid"
)

// Options configure a Reader. The zero value detects the format and is silent.
type Options struct {
	Name   string // of the input, for messages
	Format Format // overrides the detection
	// Warn is told that lines were skipped or rows repaired, once for each.
	Warn func(message string)
}

// A Reader reads the grids of one input, one at a time.
type Reader struct {
	options   Options
	source    source
	inputSize int64 // 0 if unknown
	recycled  chan []byte

	current   line
	keepLine  bool      // readLine gives current again
	alphabets alphabets // those that the input may still be in
	begun     bool
	pastTitle bool // so a fence can only be the closing one
	announced int  // -1 without a count
	cases     int
	finished  bool // no grid may follow
	err       error

	warnedOfSkipping, warnedOfEllipsis bool

	charRoom []char
	rowRoom  []byte
}

// NewReader returns a Reader that does its own buffering.
func NewReader(input io.Reader, options Options) *Reader {
	const mostRecycled = 16
	r := &Reader{
		options:   options,
		source:    source{input: input},
		inputSize: sizeOf(input),
		recycled:  make(chan []byte, mostRecycled),
		alphabets: alphabetsOf(options.Format),
		announced: -1,
	}
	_, r.err = ParseFormat(string(options.Format))
	return r
}

func sizeOf(input io.Reader) int64 {
	switch input := input.(type) {
	case interface{ Len() int }:
		return int64(input.Len())
	case interface{ Stat() (fs.FileInfo, error) }:
		if info, err := input.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return 0
}

// Read returns the next grid: a *grid.Fire, a *grid.Doors, or for a map a
// *grid.Terrain. It returns as soon as the grid's last row has been read. After
// the last grid the error is io.EOF; for bad input it is an [*Error]. Once Read
// has failed it keeps returning the same error.
//
// The grid is the caller's for good, unless they hand it to Recycle.
func (r *Reader) Read() (grid.Grid, error) {
	if r.err != nil {
		return nil, r.err
	}
	g, err := r.read()
	if err == nil {
		r.cases++
		return g, nil
	}
	if refusal, ok := errors.AsType[*Error](err); ok {
		refusal.Name, refusal.Case = r.options.Name, r.cases+1
	}
	r.err = err
	return nil, err
}

// ReadAll reads every grid of an input. With an error it also returns the
// grids before it.
func ReadAll(input io.Reader, options Options) ([]grid.Grid, error) {
	var grids []grid.Grid
	for r := NewReader(input, options); ; {
		g, err := r.Read()
		if err == io.EOF {
			return grids, nil
		} else if err != nil {
			return grids, err
		}
		grids = append(grids, g)
	}
}

// Format returns the input's format, which is known once a grid has been read.
func (r *Reader) Format() Format {
	switch {
	case r.options.Format != "" || r.cases == 0:
		return r.options.Format
	case r.alphabets == uvaSymbols && r.announced < 0:
		return Single
	}
	return r.alphabets.first().format
}

// Recycle lets the Reader reuse the memory of g, which nobody may use again.
// It may be called from any goroutine, once for each grid.
func (r *Reader) Recycle(g grid.Grid) {
	select {
	case r.recycled <- g.Cells():
	default:
	}
}

func (r *Reader) newBuilder(origin position) *builder {
	b := &builder{Reader: r, origin: origin}
	select {
	case cells := <-r.recycled:
		b.cells = cells[:0]
	default:
	}
	return b
}

func (r *Reader) warn(message string) {
	if r.options.Warn != nil {
		r.options.Warn(prefix(r.options.Name) + message)
	}
}

func (r *Reader) noteSkipped(lines, what string) {
	if !r.warnedOfSkipping {
		r.warnedOfSkipping = true
		r.warn(fmt.Sprintf("%s: skipped %s", lines, what))
	}
}

func (r *Reader) readLine() error {
	if r.keepLine {
		r.keepLine = false
		return nil
	}
	raw, err := r.source.nextLine()
	if err == io.EOF {
		r.current = line{number: r.source.line + 1, kind: endOfInput}
		return nil
	}
	r.current.decode(r.source.line, raw)
	if r.current.kind == fence {
		return r.current.checkFence(!r.pastTitle)
	}
	return err
}

func (r *Reader) unreadLine() { r.keepLine = true }

// readFilledLine reads up to a line that is not blank, or the end.
func (r *Reader) readFilledLine() error {
	for {
		if err := r.readLine(); err != nil || r.current.kind != blank && r.current.kind != emptyFields {
			return err
		}
	}
}
