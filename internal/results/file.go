// Package results reads Go benchmark files, and refuses those that benchstat
// would pass over in silence: a missing or empty file, or a run that failed.
package results

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/textenc"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"
)

// NoiseLine is the format of the line that holds a run's noise floor, in
// percent. Its capital keeps it from being a configuration line, which would
// stop benchstat from comparing two runs.
const NoiseLine = "Noise floor: %f%%"

// A File is the results of one run, in order.
type File struct {
	Name       string
	Results    []*benchfmt.Result // in tidied units: sec/op for ns/op
	Units      benchfmt.UnitMetadataMap
	NoiseFloor float64  // as a fraction; negative if the run did not measure it
	Passed     bool     // go test's PASS follows the last result
	LeftOut    []string // values that are not numbers
}

// The limits on a file, which then has about two million results, and on a line.
const mostBytes, mostLineBytes = 256 << 20, 16 << 20

// Read reads the output of go test, with or without -json or a CI system's time
// stamps, with any line ends, a byte-order mark, or in UTF-16.
func Read(input io.Reader, name string) (*File, error) {
	f := &File{Name: name, NoiseFloor: -1}
	clean, err := f.tidy(input)
	if err != nil {
		return nil, err
	}
	reader := benchfmt.NewReader(clean, name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			if !strings.Contains(record.Msg, "key=value") && record.Msg != "missing unit" { // a log line may start with "Unit"
				return nil, fmt.Errorf("%s, line %d: %s", name, record.Line, record.Msg)
			}
		case *benchfmt.Result:
			f.add(record)
		}
	}
	switch {
	case reader.Err() != nil:
		return nil, reader.Err()
	case len(f.Results) == 0 && len(f.LeftOut) > 0:
		return nil, fmt.Errorf("%s holds no results that are numbers: %s", name, f.LeftOut[0])
	case len(f.Results) == 0:
		return nil, fmt.Errorf("%s holds no benchmark results: it is empty, or the -bench pattern matched nothing", name)
	}
	f.Units = reader.Units()
	return f, nil
}

// tidy returns the lines of input that benchfmt should see.
func (f *File) tidy(input io.Reader) (io.Reader, error) {
	tooLarge := fmt.Errorf("%s is over the limit for a result file: 256 MiB, and 16 MiB a line", f.Name)
	if file, ok := input.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > mostBytes {
			return nil, tooLarge
		}
	}
	limited := &io.LimitedReader{R: textenc.NewReader(input), N: mostBytes + 1}
	log, lines, splitter := &runLog{file: f, units: map[string]string{}}, bufio.NewScanner(limited), new(lineSplitter)
	lines.Buffer(make([]byte, 1<<20), mostLineBytes)
	lines.Split(splitter.split)
	for lines.Scan() && limited.N > 0 {
		if err := log.add(lines.Text(), splitter.ended); err != nil {
			return nil, err
		}
	}
	if limited.N == 0 || lines.Err() == bufio.ErrTooLong {
		return nil, tooLarge
	}
	return &log.clean, cmp.Or(lines.Err(), log.finish())
}

// A lineSplitter is bufio.ScanLines for any line end. It never searches a byte twice.
type lineSplitter struct {
	searched int
	ended    bool // the last line had an end
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := s.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' && data[end] != '\x1a' {
		end++
	}
	s.searched, s.ended = 0, end < len(data)
	switch {
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	case len(data) == 0 || !atEOF && (!s.ended || string(data[end:]) == "\r"):
		s.searched = end
		return 0, nil, nil
	}
	return min(end+1, len(data)), data[:end], nil
}

func (f *File) add(record *benchfmt.Result) {
	result := record.Clone()
	result.Values = result.Values[:0]
	for i, c := range result.Config {
		result.Config[i].Value = bytes.TrimSpace(c.Value)
	}
	for _, v := range record.Values {
		if math.IsNaN(v.Value) || math.IsInf(v.Value, 0) {
			_, line := record.Pos()
			f.LeftOut = append(f.LeftOut, fmt.Sprintf("%s:%d: %s is %v; the value is left out", f.Name, line, v.Unit, v.Value))
			continue
		}
		// benchfmt tidies a unit only where that changes the value, so never for 0.
		v.Value, v.Unit = benchunit.Tidy(v.Value, v.Unit)
		result.Values = append(result.Values, v)
	}
	if len(result.Values) > 0 {
		f.Results = append(f.Results, result)
	}
}

// Settings returns the values that a configuration key has in the file, sorted.
func (f *File) Settings(key string) []string {
	var values []string
	for _, b := range By(key).Group(f) {
		if b.Label() != "" {
			values = append(values, b.Label())
		}
	}
	return slices.Sorted(slices.Values(values))
}
