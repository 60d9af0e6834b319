package compare

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"
)

var (
	times = strings.Fields("ns us µs μs ms s sec secs second seconds min minute minutes h hour hours nanos micros millis nanoseconds microseconds milliseconds")
	sizes = strings.Fields("b kb kib mb mib gb gib byte bytes allocs")
	harms = strings.Fields("cycles instructions branches misses faults errors failures latency")
	rates = strings.Fields("qps rps tps fps iops bps kbps mbps gbps throughput")
)

// better returns 1 for a unit that is better higher, -1 for one that is better
// lower, and 0 where neither the files nor the parts of the unit's name tell.
func better(unit string, metadata ...benchfmt.UnitMetadataMap) int {
	for _, units := range metadata {
		if units.Get(unit, "better") != nil {
			return units.GetBetter(unit)
		}
	}
	measure, per, _ := strings.Cut(strings.NewReplacer("_per_", "/", "-per-", "/").Replace(strings.ToLower(unit)), "/")
	names := func(part string, kinds ...string) bool {
		words := strings.FieldsFunc(part, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(kinds, word) })
	}
	switch {
	case names(measure, rates...):
		return 1
	case names(measure, harms...) || names(measure, times...) && !strings.HasPrefix(measure, "min") || strings.HasSuffix(measure, "sec"):
		return -1
	case names(per, times...):
		return 1
	case names(measure, sizes...) || names(per, "op"):
		return -1
	}
	return 0
}
