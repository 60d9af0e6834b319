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

// The words whose meaning in a unit is plain.
var (
	times   = strings.Fields("ns us µs μs ms s sec secs second seconds nanos micros millis nanoseconds microseconds milliseconds")
	periods = append(strings.Fields("min minute h hour"), times...) // that a rate can be per
	sizes   = strings.Fields("b kb kib mb mib gb gib byte bytes")
	work    = strings.Fields("op ops req reqs request requests item items cell cells row rows msg msgs messages queries")
	costs   = append(strings.Fields("allocs cycles instructions branches"), sizes...)
	memory  = strings.Fields("retained heap stack peak max rss alloc allocated text")
	harms   = strings.Fields("misses faults errors failures timeouts latency")
	rates   = strings.Fields("qps rps tps fps iops bps kbps mbps gbps throughput")
)

var perWord = regexp.MustCompile(`[_-]per[_-]|Per([A-Z])`)

// wordsOf returns the words for what a unit measures, in lower case, and what it is measured for.
func wordsOf(unit string) (words []string, per string) {
	parts := strings.Split(strings.ToLower(perWord.ReplaceAllString(unit, "/$1"))+"/", "/")
	return strings.FieldsFunc(parts[0], func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), parts[1]
}

func isAmount(word string) bool { return slices.Contains(sizes, word) || slices.Contains(work, word) }

// IsTime reports whether a unit's name plainly says so, as p99_µs does. reqs-sec is a rate.
func IsTime(unit string) bool {
	words, _ := wordsOf(unit)
	return len(words) > 0 && slices.Contains(times, words[len(words)-1]) && !slices.ContainsFunc(words, isAmount)
}

// better returns 1 for a unit that is better higher, -1 for one that is better
// lower, and 0 where neither the files nor the unit's name plainly say.
func better(unit string, metadata ...benchfmt.UnitMetadataMap) int {
	for _, units := range metadata {
		if units.Get(unit, "better") != nil {
			return units.GetBetter(unit)
		}
	}
	words, per := wordsOf(unit)
	if len(words) == 0 {
		return 0
	}
	last, qualifiers, in := words[len(words)-1], words[:len(words)-1], slices.Contains[[]string]
	switch {
	case IsTime(unit) || slices.ContainsFunc(words, func(word string) bool { return in(harms, word) }):
		return -1
	case len(words) == 1 && (in(rates, last) || isAmount(last) && in(periods, per)):
		return 1
	case in(costs, last) && (per == "" || isAmount(per)) &&
		!slices.ContainsFunc(qualifiers, func(word string) bool { return !in(memory, word) }):
		return -1
	}
	return 0
}

// What the runtime itself may allocate during a run: the most is for starting a thread.
const runtimeBytes, runtimeAllocs = 8 << 10, 10

// tolerance returns what the harness alone can add to a unit. Even a simulator's
// misses depend on where the heap lies, which Go chooses at random.
func tolerance(p matched, unit string, isExact bool) (most float64) {
	ops := float64(max(p.New.Results[0].Iters, 1))
	switch {
	case unit == benchfile.Retained || unit == benchfile.Peak:
		return runtimeBytes
	case unit == benchfile.Bytes && minAllocated(p.Old, unit) == minAllocated(p.New, unit):
		return runtimeBytes / ops
	case unit == benchfile.Allocs && minAllocated(p.Old, unit) == minAllocated(p.New, unit):
		return runtimeAllocs / ops
	}
	_, per, isMisses := strings.Cut(unit, "-misses/")
	if per == "cell" {
		most = 0.001
	}
	if instructions := p.Old.Samples[benchfile.Instructions+"/"+per]; isMisses && isExact && instructions != nil {
		most = max(most, instructions[0]/2000)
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
	return max(row.Old, row.New) <= below+1 && slices.Contains(samples, below) && slices.Contains(samples, below+1)
}
