package benchfile

import (
	"math"
	"slices"
	"strconv"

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
	P50      = "p50-sec"
	P99      = "p99-sec"
	CPUTime  = "cpu-sec/op"

	Collections    = "collections/op"
	CollectorShare = "collector-share" // of the CPU time
	PageFaults     = "page-faults/op"
)

// Instructions is the first of the events that are counted. With "/cell" or "/op" it is a unit.
const Instructions = "instructions"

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

// procsKey is the configuration key of SetProcs. No file has it.
const procsKey = ".procs"

// SetProcs gives a result the GOMAXPROCS whose suffix its name gets in a file, in place of that of the file's settings.
func SetProcs(result *benchfmt.Result, procs int) { result.SetConfig(procsKey, strconv.Itoa(procs)) }
