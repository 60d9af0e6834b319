package compare

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"github.com/bfslab/bfslab/internal/results"
	"golang.org/x/perf/benchmath"
	"golang.org/x/perf/benchproc"
)

// perRunKeys tell runs apart, and never benchmarks.
var perRunKeys = []string{"date", "time", "timestamp", "round", "run", "commit", "build", "commit-time", "cpu", "host"}

// A pair is one benchmark in both files.
type pair struct{ old, new *results.Benchmark }

// match pairs the files' benchmarks, and lists those that only one has.
func (o *Outcome) match(old, new *results.File) (pairs []pair) {
	grouping := results.By(append([]string{".fullname"}, namingKeys(old, new)...)...)
	before, after := grouping.Group(old), grouping.Group(new)
	unmatched := map[benchproc.Key]*results.Benchmark{}
	for _, b := range after {
		unmatched[b.Key] = b
	}
	for _, b := range before {
		pairs = append(pairs, pair{b, unmatched[b.Key]})
		delete(unmatched, b.Key)
	}
	namesakes := map[string][]*results.Benchmark{}
	for _, b := range after {
		if unmatched[b.Key] != nil {
			namesakes[b.Get(".fullname")] = append(namesakes[b.Get(".fullname")], b)
		}
	}
	for i, p := range pairs {
		if p.new == nil {
			pairs[i].new = o.moved(p.old, namesakes[p.old.Get(".fullname")], unmatched)
		}
	}
	for _, b := range after {
		if unmatched[b.Key] != nil {
			o.OnlyNew = append(o.OnlyNew, b.Label())
		}
	}
	return slices.DeleteFunc(pairs, func(p pair) bool { return p.new == nil })
}

// moved returns the benchmark that old has become, if only its package differs.
// Any other unmatched namesake may be the same benchmark too, and goes unjudged.
func (o *Outcome) moved(old *results.Benchmark, namesakes []*results.Benchmark,
	unmatched map[benchproc.Key]*results.Benchmark) *results.Benchmark {
	for _, b := range namesakes {
		onlyPackage := !slices.ContainsFunc(b.Key.Projection().Fields(),
			func(f *benchproc.Field) bool { return f.Name != "pkg" && b.Key.Get(f) != old.Key.Get(f) })
		if onlyPackage && len(namesakes) == 1 && unmatched[b.Key] != nil {
			delete(unmatched, b.Key)
			o.warn(fmt.Sprintf("pkg %q in the old file is taken to be %q in the new", old.Get("pkg"), b.Get("pkg")))
			return b
		}
		o.leaveUnjudged(fmt.Errorf("%q and %q differ only in their configuration lines, and may be the same benchmark; "+
			"make those lines equal, or remove them", old.Label(), b.Label()))
	}
	o.OnlyOld = append(o.OnlyOld, old.Label())
	return nil
}

// namingKeys returns the configuration keys that are part of a benchmark's
// name. That is pkg, where it differs anywhere, and any other key that splits a
// benchmark within a file, has a value in common between the files, and is no counter.
func namingKeys(old, new *results.File) (keys []string) {
	candidates := map[string]bool{}
	for _, r := range slices.Concat(old.Results, new.Results) {
		for _, c := range r.Config {
			candidates[c.Key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(candidates)) {
		before, after := old.Settings(key), new.Settings(key)
		varies := len(before) > 1 || len(after) > 1
		shared := slices.ContainsFunc(before, func(value string) bool { _, found := slices.BinarySearch(after, value); return found })
		switch {
		case key == "pkg" && len(before) > 0 && len(after) > 0 && (varies || !shared),
			(key == "goos" || key == "goarch") && varies,
			key != "pkg" && varies && shared && !slices.Contains(perRunKeys, key) && (splits(old, key) || splits(new, key)):
			keys = append(keys, key)
		}
	}
	return keys
}

// splits reports whether a key makes several benchmarks of one name. One that
// only numbers the repeats does not: its values are 1, 2, 3 and on with a few
// samples each, or each has one sample where one is not enough.
func splits(f *results.File, key string) bool {
	values, groups := f.Settings(key), len(results.By(".fullname", "pkg", key).Group(f))
	counts := len(values) > 2
	for n := 1; n < len(values) && counts; n++ {
		_, counts = slices.BinarySearch(values, strconv.Itoa(n))
	}
	samplesEach, exact := len(f.Results)/groups, f.Units.GetAssumption(f.Results[0].Values[0].Unit) == benchmath.AssumeExact
	return groups > len(results.By(".fullname", "pkg").Group(f)) && (samplesEach >= 4 || !counts && (samplesEach >= 2 || exact))
}
