package compare

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
	"golang.org/x/perf/benchfmt"
)

// perRunKeys tell runs apart, and never benchmarks.
var perRunKeys = []string{"date", "time", "timestamp", "round", "run", "commit", "commit-time", "cpu", "host"}

// namingKeys returns the configuration keys that are part of a benchmark's
// name. That is pkg, where it differs anywhere, and any other key that varies
// within a file, has a value in common between the files, and is no counter.
func namingKeys(old, new *results.File) (keys []string) {
	candidates := map[string]bool{}
	for _, r := range old.Results {
		for _, c := range r.Config {
			candidates[c.Key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(candidates)) {
		before, after := old.Settings(key), new.Settings(key)
		varies := len(before) > 1 || len(after) > 1
		shared := slices.ContainsFunc(before, func(value string) bool { return slices.Contains(after, value) })
		if key == "pkg" && len(after) > 0 && (varies || !shared) ||
			key != "pkg" && varies && shared && !slices.Contains(perRunKeys, key) && !isCounter(old, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// isCounter reports whether a key only numbers the repeats: each of its values
// has one sample of a benchmark, or they are 1, 2, 3 and on with a few each.
func isCounter(f *results.File, key string) bool {
	values := f.Settings(key)
	samplesEach := len(f.Results) / max(len(results.By(".fullname", "pkg", key).Group(f)), 1)
	counts := len(values) > 2
	for n := 1; n < len(values); n++ {
		counts = counts && slices.Contains(values, strconv.Itoa(n))
	}
	return samplesEach < 2 || counts && samplesEach < 4
}

// better returns 1 for a unit that is better higher, -1 for one that is better
// lower, and 0 where neither the files nor the unit's name tell.
func better(unit string, metadata ...benchfmt.UnitMetadataMap) int {
	for _, units := range metadata {
		if units.Get(unit, "better") != nil {
			return units.GetBetter(unit)
		}
	}
	measure, per, _ := strings.Cut(unit, "/")
	isCost := slices.ContainsFunc(strings.Split(measure, "-"), func(word string) bool {
		return slices.Contains([]string{"sec", "s", "ms", "us", "µs", "B", "kB", "KB", "KiB", "MiB", "bytes", "allocs", "cycles"}, word)
	})
	switch {
	case slices.Contains([]string{"s", "sec", "second", "min", "minute", "h", "hour", "ms", "us", "µs", "ns"}, per):
		return 1
	case isCost || per == "op":
		return -1
	}
	return 0
}

// sameRanking reports whether b orders its samples as a does, or in reverse, as
// ns/cell and MB/s do beside ns/op. A U test on b is then no second chance of a
// false alarm.
func sameRanking(a, b []float64) bool {
	if len(a) != len(b) {
		return false
	}
	order := make([]int, len(a))
	for i := range order {
		order[i] = i
	}
	agrees := func(direction float64) bool {
		slices.SortFunc(order, func(i, j int) int {
			return cmp.Or(cmp.Compare(a[i], a[j]), cmp.Compare(direction*b[i], direction*b[j]))
		})
		return slices.IsSortedFunc(order, func(i, j int) int { return cmp.Compare(direction*b[i], direction*b[j]) })
	}
	// A few ties come from rounding, but a unit that is mostly ties ranks nothing.
	return (agrees(1) || agrees(-1)) && 5*math.Abs(tiedShare(a)-tiedShare(b)) < 1-min(tiedShare(a), tiedShare(b))
}

// tiedShare returns the share of all pairs of values that are equal.
func tiedShare(values []float64) float64 {
	tied, earlier := 0, map[float64]int{}
	for _, v := range values {
		tied += earlier[v]
		earlier[v]++
	}
	return 2 * float64(tied) / float64(len(values)) / float64(len(values)-1)
}
