package gate

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bfslab/bfslab/internal/benchfile"
	"golang.org/x/perf/benchfmt"
)

// A direction says which way a unit is better.
type direction int

const (
	unknownDirection direction = iota
	lowerIsBetter
	higherIsBetter
)

// A vocabulary is a list of words in lower case.
type vocabulary []string

func (v vocabulary) has(word string) bool { return slices.Contains(v, word) }

// The words whose meaning in a unit is plain.
var (
	// A unit that ends in one of these is a time, and better lower: p99_µs.
	times = vocabulary(strings.Fields("ns us µs μs ms s sec secs second seconds nanos micros millis nanoseconds microseconds milliseconds"))
	// A unit that has one of these anywhere is better lower: cache-misses/op.
	harms = vocabulary(strings.Fields("misses faults errors failures timeouts latency"))
	// Each of these alone is better higher: qps.
	rates = vocabulary(strings.Fields("qps rps tps fps iops bps kbps mbps gbps throughput"))
	// Sizes and work are amounts. An amount for a period is better higher: MB/s, rows/min.
	sizes   = vocabulary(strings.Fields("b kb kib mb mib gb gib byte bytes"))
	work    = vocabulary(strings.Fields("op ops req reqs request requests item items cell cells row rows msg msgs messages queries"))
	periods = slices.Concat(times, strings.Fields("min minute h hour"))
	// A cost is better lower, alone or for an amount, and may follow kinds of memory: allocs/op, peak-heap-B.
	costs  = slices.Concat(sizes, strings.Fields("allocs cycles instructions branches"))
	memory = vocabulary(strings.Fields("retained heap stack peak max rss alloc allocated text"))
)

var perWord = regexp.MustCompile(`[_-]per[_-]|Per([A-Z])`)

// wordsOf returns the words for what a unit measures, in lower case, and what it is measured for.
func wordsOf(unit string) (words []string, per string) {
	withSlashes := strings.ToLower(perWord.ReplaceAllString(unit, "/$1"))
	measured, rest, _ := strings.Cut(withSlashes, "/")
	per, _, _ = strings.Cut(rest, "/")
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(measured, isSeparator), per
}

func isAmount(word string) bool { return sizes.has(word) || work.has(word) }

// IsTime reports whether a unit's name plainly says so, as p99_µs does. reqs-sec is a rate.
func IsTime(unit string) bool {
	words, _ := wordsOf(unit)
	endsInTime := len(words) > 0 && times.has(words[len(words)-1])
	return endsInTime && !slices.ContainsFunc(words, isAmount)
}

// directionOf goes by the first metadata that has a direction for the unit, and otherwise by its name.
func directionOf(unit string, metadata ...benchfmt.UnitMetadataMap) direction {
	for _, units := range metadata {
		if units.Get(unit, "better") != nil {
			return declaredDirection(units.GetBetter(unit))
		}
	}
	words, per := wordsOf(unit)
	switch {
	case len(words) == 0:
		return unknownDirection
	case IsTime(unit) || slices.ContainsFunc(words, harms.has):
		return lowerIsBetter
	case isRate(words, per):
		return higherIsBetter
	case isCost(words, per):
		return lowerIsBetter
	}
	return unknownDirection
}

// declaredDirection reads the sign by which benchfmt gives a direction.
func declaredDirection(sign int) direction {
	switch {
	case sign < 0:
		return lowerIsBetter
	case sign > 0:
		return higherIsBetter
	}
	return unknownDirection
}

func isRate(words []string, per string) bool {
	isAmountInPeriod := isAmount(words[0]) && periods.has(per)
	return len(words) == 1 && (rates.has(words[0]) || isAmountInPeriod)
}

func isCost(words []string, per string) bool {
	last := len(words) - 1
	for _, qualifier := range words[:last] {
		if !memory.has(qualifier) {
			return false
		}
	}
	return costs.has(words[last]) && (per == "" || isAmount(per))
}

// What the runtime itself may allocate during a run: the most is for starting a thread.
const (
	runtimeBytes  = 8 << 10
	runtimeAllocs = 10
)

// tolerance returns what the harness alone can add to a unit.
func tolerance(p matched, unit string, isExact bool) float64 {
	ops := float64(max(p.New.Results[0].Iters, 1))
	// The runtime allocates in only some samples, so the lowest shows whether the benchmark itself has changed.
	hasSameLowest := func() bool { return minAllocated(p.Old, unit) == minAllocated(p.New, unit) }
	switch {
	case unit == benchfile.Retained || unit == benchfile.Peak:
		return runtimeBytes
	case unit == benchfile.Bytes && hasSameLowest():
		return runtimeBytes / ops
	case unit == benchfile.Allocs && hasSameLowest():
		return runtimeAllocs / ops
	case strings.Contains(unit, "-misses/"):
		return toleranceOfMisses(p, unit, isExact)
	}
	return 0
}

// toleranceOfMisses allows for the heap's address, which Go chooses at random, and on which even a simulator's misses depend.
func toleranceOfMisses(p matched, unit string, isSimulated bool) (most float64) {
	const missesInACell = 0.001
	const instructionsForAMiss = 2000
	_, per, _ := strings.Cut(unit, "-misses/")
	if per == "cell" {
		most = missesInACell
	}
	instructions := p.Old.Samples[benchfile.Instructions+"/"+per]
	if isSimulated && instructions != nil {
		most = max(most, instructions[0]/instructionsForAMiss)
	}
	return most
}

// minAllocated is benchfile.Min. If a benchmark can run with no allocation, any bytes in a sample are the runtime's.
func minAllocated(b *benchfile.Benchmark, unit string) float64 {
	if slices.Contains(b.Samples[benchfile.Allocs], 0) {
		return 0
	}
	return benchfile.Min(b.Results, unit)
}

// isOnEdge reports whether one side of a row prints two neighbouring whole numbers, between
// which both of the row's medians lie. go test cuts off the fraction of B/op and allocs/op, so
// a side that prints both 6 and 7 has a mean within a hair of 7, whichever it prints more often.
func isOnEdge(side *benchfile.Benchmark, row Row) bool {
	if row.Unit != benchfile.Bytes && row.Unit != benchfile.Allocs {
		return false
	}
	// In a run of few ops, it is the runtime's allocations that make the samples differ.
	if side.Results[0].Iters <= 10*runtimeAllocs {
		return false
	}
	below := math.Floor(min(row.Old, row.New))
	samples := side.Samples[row.Unit]
	areNeighbours := max(row.Old, row.New) <= below+1
	printsBoth := slices.Contains(samples, below) && slices.Contains(samples, below+1)
	return areNeighbours && printsBoth
}
