package gate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lists"
	"golang.org/x/perf/benchmath"
)

// perRunKeys tell runs apart, and never benchmarks.
var perRunKeys = []string{"date", "time", "timestamp", "round", "run", "commit", "build", "commit-time", "cpu", "host"}

// A matched is a benchmark that both files have.
type matched = oldnew.Pair[*benchfile.Benchmark]

// match pairs the files' benchmarks, and lists the benchmarks that only one file has.
func (o *Outcome) match(old, new *benchfile.File) (pairs []matched) {
	grouping := benchfile.By(append([]string{".fullname"}, identityKeys(old, new)...)...)
	identify := func(b *benchfile.Benchmark) (name, pkg string) { return b.Label("pkg"), b.Get("pkg") }
	onlyOld := map[string]*benchfile.Benchmark{} // by name
	for _, p := range oldnew.Match(grouping.Group(old), grouping.Group(new), identify) {
		switch {
		case p.New == nil:
			o.OnlyOld = append(o.OnlyOld, p.Old.Label())
			onlyOld[p.Old.Get(".fullname")] = p.Old
		case p.Old == nil:
			o.OnlyNew = append(o.OnlyNew, p.New.Label())
			if namesake := onlyOld[p.New.Get(".fullname")]; namesake != nil {
				o.Refuse(fmt.Sprintf("%q and %q differ only in their configuration lines, and may be the same benchmark; "+
					"make those lines equal, or remove them", namesake.Label(), p.New.Label()))
			}
		default:
			o.followMove(p)
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// listUnmatchedUnits lists the units of a benchmark that only one side has. If it has both lost
// a unit and gained one, these may be one unit under two spellings, which has then not been judged.
func (o *Outcome) listUnmatchedUnits(p matched) {
	lost := unitsOnlyIn(p.Old, p.New)
	for _, unit := range lost {
		o.OnlyOld = append(o.OnlyOld, p.Old.Label()+" in "+unit)
	}
	gained := unitsOnlyIn(p.New, p.Old)
	for _, unit := range gained {
		o.OnlyNew = append(o.OnlyNew, p.New.Label()+" in "+unit)
	}
	if len(lost) > 0 && len(gained) > 0 {
		o.Refuse(fmt.Sprintf("%s has lost the unit %s and gained %s; if they are the same, spell them alike",
			p.New.Label(), strings.Join(lost, ", "), strings.Join(gained, ", ")))
	}
}

func unitsOnlyIn(b, other *benchfile.Benchmark) []string {
	return lists.Filter(b.Units, func(unit string) bool { return other.Samples[unit] == nil })
}

// followMove gives a benchmark that has moved its new package on both sides.
func (o *Outcome) followMove(p matched) {
	if p.Old.Key != p.New.Key {
		o.Warn(fmt.Sprintf("benchmarks of %q are taken to have moved to %q", p.Old.Get("pkg"), p.New.Get("pkg")))
		p.Old.Key = p.New.Key
	}
}

// identityKeys returns the configuration keys that are part of a benchmark's name.
func identityKeys(old, new *benchfile.File) []string {
	candidates := map[string]bool{}
	for _, r := range slices.Concat(old.Results, new.Results) {
		for _, c := range r.Config {
			candidates[c.Key] = true
		}
	}
	return lists.Filter(slices.Sorted(maps.Keys(candidates)), func(key string) bool { return isIdentityKey(key, old, new) })
}

// isIdentityKey is true for pkg where it differs anywhere. It is true for another key if that splits
// a benchmark within a file, has a value in common between the files, and is no counter.
func isIdentityKey(key string, old, new *benchfile.File) bool {
	before := benchfile.ConfigValues(key, old)
	after := benchfile.ConfigValues(key, new)
	varies := len(before) > 1 || len(after) > 1
	isShared := slices.ContainsFunc(before, func(value string) bool { return sortedHas(after, value) })
	switch {
	case key == "pkg":
		bothHaveIt := len(before) > 0 && len(after) > 0
		return bothHaveIt && (varies || !isShared)
	case key == "goos" || key == "goarch":
		return varies
	case !varies || !isShared || slices.Contains(perRunKeys, key):
		return false
	}
	return splits(old, key) || splits(new, key)
}

func sortedHas(sorted []string, value string) bool {
	_, found := slices.BinarySearch(sorted, value)
	return found
}

// splits reports whether a key makes several benchmarks of one name. One that
// only numbers the repeats does not: its values are 1, 2, 3 and on with a few
// samples each, or each has one sample where one is not enough.
func splits(f *benchfile.File, key string) bool {
	groups := len(benchfile.By(".fullname", "pkg", key).Group(f))
	if groups == len(benchfile.By(".fullname", "pkg").Group(f)) {
		return false
	}
	samplesEach := len(f.Results) / groups
	if isCounter(benchfile.ConfigValues(key, f)) {
		return samplesEach >= 4
	}
	isExact := f.Units.GetAssumption(f.Results[0].Values[0].Unit) == benchmath.AssumeExact
	return samplesEach >= 2 || isExact
}

// isCounter reports whether three or more sorted values count up from 0 or 1.
func isCounter(values []string) bool {
	for n := 1; n < len(values); n++ {
		if !sortedHas(values, strconv.Itoa(n)) {
			return false
		}
	}
	return len(values) > 2
}
