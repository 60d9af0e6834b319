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

// BenchRuns returns how many runs of bfslab bench have ended in the file.
func (f *File) BenchRuns() int { return len(f.benchEnds) }

// BenchRunOf is RunOf for the runs of bfslab bench. Each ends with its noise floor.
func (f *File) BenchRunOf(result *benchfmt.Result) int {
	_, line := result.Pos()
	run, _ := slices.BinarySearch(f.benchEnds, line)
	return run
}

// Skips reports whether go test said that it skipped a benchmark, or a parent of that benchmark.
func (f *File) Skips(fullName string) bool {
	name := procsSuffix.ReplaceAllString(fullName, "") + "/"
	for end, c := range name {
		endsLevel := c == '/' && end > 0
		if endsLevel && f.skipped[name[:end]] {
			return true
		}
	}
	return f.skipped[fullName]
}

// ErrNoResults is in Read's error for a run that did not fail, and measured nothing.
var ErrNoResults = errors.New("no benchmark results")

// The limits on a file, which then has about two million results, and on a line.
const (
	maxBytes     = 256 << 20
	maxLineBytes = 16 << 20
)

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
			if !isLogLine(record) {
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

// isLogLine reports whether an error is about a line that starts with "Unit" and declares nothing, as a benchmark's log may.
func isLogLine(err *benchfmt.SyntaxError) bool {
	return strings.Contains(err.Msg, "key=value") || err.Msg == "missing unit"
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
	log := &parser{file: f, units: map[string]string{}}
	lines := bufio.NewScanner(limited)
	splitter := new(lineSplitter)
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
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return log, log.finish()
}

// A lineSplitter is bufio.ScanLines for any line end. It never searches a byte twice.
type lineSplitter struct {
	searched int
	ended    bool // the last line had an end
}

func (s *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := s.searched
	for end < len(data) && !endsLine(data[end]) {
		end++
	}
	s.searched = 0
	s.ended = end < len(data)
	mayGoOn := !s.ended || string(data[end:]) == "\r" // a line feed may follow
	needsMore := len(data) == 0 || mayGoOn && !atEOF
	switch {
	case bytes.HasPrefix(data[end:], []byte("\r\n")):
		return end + 2, data[:end], nil
	case needsMore:
		s.searched = end
		return 0, nil, nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// endsLine is also true for Ctrl-Z, with which DOS tools end a file.
func endsLine(c byte) bool { return c == '\n' || c == '\r' || c == '\x1a' }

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
