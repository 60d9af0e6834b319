// Package results reads Go benchmark files, and refuses those that benchstat
// would pass over in silence: a missing or empty file, or a run that failed.
package results

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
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
	NoiseFloor float64  // as a fraction; negative if the run did not measure it
	Passed     bool     // it holds a run that is known to have ended well
	CutOff     string   // how it shows that a run did not reach its end, or ""
	LeftOut    []string // benchmarks that were skipped or gave no numbers, and values that are not numbers
}

// ErrNoResults is in Read's error for a run that did not fail, and measured nothing.
var ErrNoResults = errors.New("no benchmark results")

// mostBytes is the limit on a file, which then has about two million results.
const mostBytes = 256 << 20

// Read reads the output of go test, with or without -json or a CI system's time
// stamps, with any line ends, a byte-order mark, or in UTF-16.
func Read(input io.Reader, name string) (*File, error) {
	f := &File{Name: name, NoiseFloor: -1}
	log, err := f.tidy(input)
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
	case len(f.Results) == 0 && len(f.LeftOut) > 0:
		return nil, fmt.Errorf("%s holds %w that are numbers: %s", name, ErrNoResults, f.LeftOut[0])
	case len(f.Results) == 0:
		return nil, fmt.Errorf("%s holds %w: it is empty, or the -bench pattern matched nothing", name, ErrNoResults)
	}
	f.Units = reader.Units()
	return f, nil
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\x1a", "\n")

// tidy returns the lines of input that benchfmt should see.
func (f *File) tidy(input io.Reader) (*runLog, error) {
	tooLarge := fmt.Errorf("%s is over the limit for a result file, which is 256 MiB", f.Name)
	if file, ok := input.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() > mostBytes {
			return nil, tooLarge
		}
	}
	var text strings.Builder
	size, err := io.Copy(&text, io.LimitReader(transform.NewReader(input, unicode.BOMOverride(transform.Nop)), mostBytes+1))
	if err != nil || size > mostBytes {
		return nil, cmp.Or(err, tooLarge)
	}
	log := &runLog{file: f, units: map[string]string{}}
	for line := range strings.Lines(lineEnds.Replace(text.String())) {
		if err := log.add(strings.CutSuffix(line, "\n")); err != nil {
			return nil, err
		}
	}
	return log, log.finish()
}

func (f *File) add(record *benchfmt.Result, line int) {
	if record.Iters == 0 {
		f.LeftOut = append(f.LeftOut, fmt.Sprintf("%s:%d: %s ran no iterations, so it was skipped and not measured", f.Name, line, record.Name))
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
