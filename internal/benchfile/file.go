// Package benchfile reads, writes and groups Go benchmark results. It refuses a file
// that benchstat would pass over in silence: an empty file, or a run that failed.
package benchfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The lines with which the lab's own files end. Their capitals keep them from
// being configuration lines, which would stop benchstat from comparing two runs.
const (
	noiseLine         = "Noise floor: %f%%" // a format
	passLine          = "PASS"
	interruptedPrefix = "Interrupted:" // in passLine's place
)

// A File is the results of one run, in order.
type File struct {
	Name       string
	Results    []*benchfmt.Result // in tidied units: sec/op for ns/op
	Units      benchfmt.UnitMetadataMap
	Passed     bool     // it holds a run that is known to have ended well, and does not end in a header
	Incomplete string   // how it shows that a run did not reach its end, or ""
	Omitted    []string // benchmarks that were skipped or gave no numbers, and values that are not numbers

	NoiseFloor    float64 // as a fraction
	HasNoiseFloor bool    // the run measured it

	benchEnds []int           // where each run of bfslab bench ends, as results' positions count lines
	pkgLines  []int           // likewise, where each pkg line stands
	skipped   map[string]bool // the names on go test's SKIP lines
}

// RunOf numbers the run of a test binary that gave one of the file's results. Each starts with a pkg line.
func (f *File) RunOf(result *benchfmt.Result) int {
	_, line := result.Pos()
	run, _ := slices.BinarySearch(f.pkgLines, line)
	return run
}

// Skips reports whether go test said that it skipped a benchmark, or a parent of that benchmark.
func (f *File) Skips(fullName string) bool {
	name := procsSuffix.ReplaceAllString(fullName, "") + "/"
	for end, c := range name {
		if c == '/' && end > 0 && f.skipped[name[:end]] {
			return true
		}
	}
	return f.skipped[fullName]
}

// ErrNoResults is in Read's error for a run that did not fail, and measured nothing.
var ErrNoResults = errors.New("no benchmark results")

// The limits on a file, which then has about two million results, and on a line.
const maxBytes, maxLineBytes = 256 << 20, 16 << 20

// Read reads the output of go test, with or without -json or a CI system's time
// stamps, with any line ends, a byte-order mark, or in UTF-16.
func Read(input io.Reader, name string) (*File, error) {
	f := &File{Name: name, skipped: map[string]bool{}}
	log, err := f.scan(input)
	if err != nil {
		return nil, err
	}
	reader := benchfmt.NewReader(&log.clean, name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			if !strings.Contains(record.Msg, "key=value") && record.Msg != "missing unit" { // a log line may start with "Unit"
				return nil, fmt.Errorf("%s, line %d: %s", name, log.sources[record.Line-1], record.Msg)
			}
		case *benchfmt.Result:
			_, line := record.Pos()
			f.add(record, log.sources[line-1])
		}
	}
	switch {
	case reader.Err() != nil:
		return nil, reader.Err()
	case len(f.Results) == 0 && len(f.Omitted) > 0:
		return nil, fmt.Errorf("%s holds %w that are numbers: %s", name, ErrNoResults, f.Omitted[0])
	case len(f.Results) == 0:
		return nil, fmt.Errorf("%s holds %w: it is empty, or the -bench pattern matched nothing", name, ErrNoResults)
	}
	f.Units = reader.Units()
	return f, nil
}

// scan returns the lines of input that benchfmt should see.
func (f *File) scan(input io.Reader) (*parser, error) {
	tooLarge := fmt.Errorf("%s is over the limit for a result file: 256 MiB, and 16 MiB a line", f.Name)
	if file, ok := input.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > maxBytes {
			return nil, tooLarge
		}
	}
	limited := &io.LimitedReader{R: transform.NewReader(input, unicode.BOMOverride(transform.Nop)), N: maxBytes + 1}
	log, lines, splitter := &parser{file: f, units: map[string]string{}}, bufio.NewScanner(limited), new(lineSplitter)
	lines.Buffer(make([]byte, 1<<20), maxLineBytes)
	lines.Split(splitter.split)
	for lines.Scan() && limited.N > 0 {
		if bytes.IndexByte(lines.Bytes(), 0) >= 0 {
			return nil, fmt.Errorf("%s, line %d: this line has a zero byte, which text does not have; save the file as UTF-8",
				f.Name, log.line+1)
		}
		if err := log.add(lines.Text(), splitter.ended); err != nil {
			return nil, err
		}
	}
	if limited.N == 0 || lines.Err() == bufio.ErrTooLong {
		return nil, tooLarge
	}
	return log, cmp.Or(lines.Err(), log.finish())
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

func (f *File) add(record *benchfmt.Result, line int) {
	if record.Iters == 0 {
		f.Omitted = append(f.Omitted, fmt.Sprintf("%s:%d: %s ran no iterations, so it was skipped and not measured", f.Name, line, record.Name))
		return
	}
	result := record.Clone()
	result.Values = result.Values[:0]
	for i, c := range result.Config {
		result.Config[i].Value = bytes.TrimSpace(c.Value)
	}
	if result.GetConfig("gomemlimit") != "" { // the lab's second format named these two only where they were on
		result.SetConfig("race", cmp.Or(result.GetConfig("race"), "false"))
		result.SetConfig("goexperiment", cmp.Or(result.GetConfig("goexperiment"), "none"))
	}
	for _, v := range record.Values {
		if math.IsNaN(v.Value) || math.IsInf(v.Value, 0) {
			f.Omitted = append(f.Omitted, fmt.Sprintf("%s:%d: %s is %v; the value is left out", f.Name, line, v.Unit, v.Value))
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
