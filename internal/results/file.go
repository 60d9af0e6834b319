// Package results reads Go benchmark files, and refuses those that benchstat
// would pass over in silence: a missing or empty file, or a run that failed.
package results

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"regexp"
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
	NoiseFloor float64 // as a fraction; negative if the run did not measure it
	Warnings   []string
}

// MostBytes is the limit on a file: about two million results.
const MostBytes = 256 << 20

// Read reads results with any line ends, a byte-order mark, or in UTF-16.
func Read(input io.Reader, name string) (*File, error) {
	raw, err := io.ReadAll(io.LimitReader(textenc.NewReader(input), MostBytes+1))
	if err != nil {
		return nil, err
	} else if len(raw) > MostBytes {
		return nil, fmt.Errorf("%s is over the limit of 256 MiB for a result file", name)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(string(raw))
	f := &File{Name: name, NoiseFloor: -1}
	lines := strings.Split(text, "\n")
	if err := f.scanOtherLines(lines); err != nil {
		return nil, err
	}
	reader := benchfmt.NewReader(strings.NewReader(strings.Join(lines, "\n")), name)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			f.Warnings = append(f.Warnings, record.Error()+"; the line is left out")
		case *benchfmt.Result:
			f.add(record)
		}
	}
	if err := reader.Err(); err != nil {
		return nil, err
	}
	if len(f.Results) == 0 && len(f.Warnings) > 0 {
		return nil, fmt.Errorf("%s holds no benchmark results that can be read: %s", name, f.Warnings[0])
	} else if len(f.Results) == 0 {
		return nil, fmt.Errorf("%s holds no benchmark results: it is empty, or the -bench pattern matched nothing", name)
	}
	f.Units = reader.Units()
	return f, nil
}

var failure = regexp.MustCompile(`--- FAIL|^FAIL\b|^panic: |^fatal error: |^exit status [1-9]|signal: (killed|interrupt|terminated)`)

func (f *File) scanOtherLines(lines []string) error {
	for i, line := range lines {
		if len(line) >= bufio.MaxScanTokenSize-1 { // too long for benchfmt, and for anything but a log
			lines[i] = ""
		}
		if failure.MatchString(line) {
			return fmt.Errorf("%s, line %d: the run failed (%.60q); mend it and run again", f.Name, i+1, strings.TrimSpace(line))
		}
		var percent float64
		if !strings.HasPrefix(line, "Noise") {
			continue
		} else if n, _ := fmt.Sscanf(line, NoiseLine, &percent); n == 1 {
			f.NoiseFloor = max(f.NoiseFloor, percent/100)
		}
	}
	return nil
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
			f.Warnings = append(f.Warnings, fmt.Sprintf("%s:%d: %s is %v; the value is left out", f.Name, line, v.Unit, v.Value))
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
