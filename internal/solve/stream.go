// Package solve is the work of bfslab solve: it answers a stream of cases on several cores, in order.
//
// Each goroutine takes its turn to read a case, solves it while it is still in that core's cache,
// and takes its turn to write (stream.go). A [Printer] makes the text of an answer (print.go).
//
// An answer is written as soon as it is known and the input keeps us waiting, so the command can sit
// in a pipe, or be typed at. The answers before a bad case are all written. Only a few grids are
// in memory at a time, however many the input has.
package solve

import (
	"bufio"
	"io"
	"io/fs"
	"os"
	"runtime"
	"sync"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// A Case is a grid and where it came from.
type Case struct {
	Grid   grid.Grid
	Number int // from 1
	Format gridio.Format
}

// A Job is one input to answer.
type Job struct {
	Input   io.Reader
	Options gridio.Options
	// Admit sees each case first, in order. It may change it or refuse it.
	Admit     func(*Case) error
	NewSolver func() answer.Solver // is called once for each goroutine
	Print     Printer
}

const (
	// Reading is serial and about a third of the work, so more workers would only wait.
	mostWorkers = 8
	// A smaller grid is solved sooner than another core could wake to read on.
	leastShared = 16 << 10
	// A larger grid is solved before the next is read, which bounds the memory.
	mostShared = 16 << 20
)

// stream is shared by the goroutines of one Job.
type stream struct {
	Job
	reading sync.Mutex
	reader  *gridio.Reader
	read    int
	ended   bool

	writing sync.Mutex
	turn    sync.Cond // signals a change of written
	output  *bufio.Writer
	written int
	closed  bool
	result  chan error
}

// Run writes the answers to output.
func (j Job) Run(output io.Writer) error {
	s := &stream{Job: j, output: bufio.NewWriter(output), result: make(chan error, 1)}
	s.turn.L = &s.writing
	s.reader = gridio.NewReader(flushFirst{j.Input, s}, j.Options)
	for range min(runtime.GOMAXPROCS(0), mostWorkers) {
		go s.work()
	}
	// After a failed write a worker may still be waiting for input; it is left behind.
	return <-s.result
}

func (s *stream) work() {
	solver := s.NewSolver()
	var text []byte
	s.reading.Lock()
	defer s.reading.Unlock()
	for !s.ended {
		c, err := s.readCase()
		if err != nil {
			s.ended = true
			s.write(c.Number, nil, err, true)
			return
		}
		cells := len(c.Grid.Cells())
		letsOthersRead := leastShared <= cells && cells <= mostShared
		if letsOthersRead {
			s.reading.Unlock()
		}
		text = s.Print(text[:0], c.Case, answer.From(solver, c.Grid))
		s.reader.Recycle(c.asRead)
		isOpen := s.write(c.Number, text, nil, letsOthersRead)
		if letsOthersRead {
			s.reading.Lock()
		}
		s.ended = s.ended || !isOpen
	}
}

// An admitted is a Case, and its grid before Admit could change it.
type admitted struct {
	Case
	asRead grid.Grid
}

// readCase returns the case's number even with an error, which at the end of the input is io.EOF.
func (s *stream) readCase() (admitted, error) {
	g, err := s.reader.Read()
	s.read++
	c := admitted{Case{g, s.read, s.reader.Format()}, g}
	if err != nil {
		return c, err
	}
	err = s.Admit(&c.Case)
	return c, err
}

// write waits for a case's turn, and reports whether more may be written.
// With end, which may be io.EOF, or if writing fails, it ends the run.
func (s *stream) write(number int, text []byte, end error, flush bool) (isOpen bool) {
	s.writing.Lock()
	defer s.writing.Unlock()
	for s.written+1 < number {
		s.turn.Wait()
	}
	s.written++
	s.turn.Broadcast()
	if s.closed {
		return false
	}
	_, err := s.output.Write(text)
	if flush {
		err = s.output.Flush() // which repeats an error of Write
	}
	switch {
	case err != nil:
		s.result <- err
	case end == io.EOF:
		s.result <- nil
	case end != nil:
		s.result <- end
	default:
		return true
	}
	s.closed = true
	return false
}

// flushFirst writes out the answers so far before each read, which may block.
type flushFirst struct {
	input  io.Reader
	stream *stream
}

func (f flushFirst) Read(p []byte) (int, error) {
	f.stream.writing.Lock()
	err := f.stream.output.Flush()
	f.stream.writing.Unlock()
	if err != nil {
		return 0, err
	}
	return f.input.Read(p)
}

// Stat lets the reader see how long a file is, and allocate a large grid at once.
func (f flushFirst) Stat() (fs.FileInfo, error) {
	if file, ok := f.input.(*os.File); ok {
		return file.Stat()
	}
	return nil, fs.ErrInvalid
}
