package results

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/bfslab/bfslab/internal/measure/settings"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchunit"
)

// The units of the lab's results, as benchfmt tidies them.
const (
	Time     = "sec/op"
	CellTime = "sec/cell"
	Bytes    = "B/op"
	Allocs   = "allocs/op"
	Retained = "retained-B"
	Peak     = "peak-B"
)

// NewResult returns a result with no values yet. Its name has no GOMAXPROCS suffix.
func NewResult(name string, ops int) *benchfmt.Result {
	return &benchfmt.Result{Name: benchfmt.Name(name), Iters: ops}
}

// Add gives a result a value, to six digits unless it is whole. NaN is not known, and is left out.
func Add(result *benchfmt.Result, value float64, unit string) {
	if math.IsNaN(value) {
		return
	}
	if value != math.Round(value) {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 6, 64), 64)
	}
	tidied, tidiedUnit := benchunit.Tidy(value, unit)
	result.Values = append(result.Values, benchfmt.Value{Value: tidied, Unit: tidiedUnit, OrigValue: value, OrigUnit: unit})
}

// Values returns the values in a tidied unit of those results that have it.
func Values(all []*benchfmt.Result, unit string) (values []float64) {
	for _, result := range all {
		if value, ok := result.Value(unit); ok {
			values = append(values, value)
		}
	}
	return values
}

// Min returns the lowest of Values, or 0. That is a benchmark's own share of B/op or
// allocs/op, since the runtime adds allocations to only some runs.
func Min(all []*benchfmt.Result, unit string) float64 {
	values := Values(all, unit)
	if len(values) == 0 {
		return 0
	}
	return slices.Min(values)
}

// Value returns a result's value in a tidied unit, or NaN.
func Value(result *benchfmt.Result, unit string) float64 {
	if value, ok := result.Value(unit); ok {
		return value
	}
	return math.NaN()
}

// SetPackage gives a new result its pkg.
func SetPackage(result *benchfmt.Result, pkg string) {
	result.Config = []benchfmt.Config{{Key: "pkg", Value: []byte(pkg), File: true}}
}

// Format returns f in the Go benchmark format, with the configuration and the
// names that go test gives. A result with no pkg gets that of ./bench.
func (f *File) Format(values settings.Values) []byte {
	out := bytes.NewBufferString(values.Header())
	writer := benchfmt.NewWriter(out) // a buffer takes anything
	for _, line := range slices.SortedFunc(maps.Values(f.Units), func(a, b *benchfmt.UnitMetadata) int {
		return cmp.Or(cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.Key, b.Key))
	}) {
		writer.Write(line)
	}
	for _, result := range f.Results {
		name := string(result.Name) + settings.Suffix(settings.Procs(values["gomaxprocs"]))
		line := &benchfmt.Result{Name: benchfmt.Name(name), Iters: result.Iters, Values: result.Values}
		if pkg := result.GetConfig("pkg"); pkg != "" {
			SetPackage(line, pkg)
		}
		writer.Write(line)
	}
	if f.HasNoiseFloor {
		fmt.Fprintf(out, noiseLine+"\n", 100*f.NoiseFloor)
	}
	if f.CutOff != "" {
		fmt.Fprintln(out, interruptedPrefix, f.CutOff)
	} else {
		fmt.Fprintln(out, passLine)
	}
	return out.Bytes()
}

// Declare adds a line such as "Unit text-B assume=exact" to f.
func (f *File) Declare(unit, key, value string) {
	if f.Units == nil {
		f.Units = benchfmt.UnitMetadataMap{}
	}
	name := benchfmt.UnitMetadataKey{Unit: unit, Key: key}
	f.Units[name] = &benchfmt.UnitMetadata{UnitMetadataKey: name, OrigUnit: unit, Value: value}
}
