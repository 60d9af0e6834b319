package gate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"golang.org/x/perf/benchmath"
)

// perRunKeys tell runs apart, and never benchmarks.
var perRunKeys = []string{"date", "time", "timestamp", "round", "run", "commit", "build", "commit-time", "cpu", "host"}

// A matched is a benchmark that both files have.
type matched = benchfile.Pair[*benchfile.Benchmark]

// match pairs the files' benchmarks, and lists the benchmarks that only one file has.
func (o *Outcome) match(old, new *benchfile.File) (pairs []matched) {
	grouping := benchfile.By(append([]string{".fullname"}, identityKeys(old, new)...)...)
	identify := func(b *benchfile.Benchmark) (name, pkg string) { return b.Label("pkg"), b.Get("pkg") }
	onlyOld := map[string]*benchfile.Benchmark{} // by name
	for _, p := range benchfile.Match(grouping.Group(old), grouping.Group(new), identify) {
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
	missingFrom := func(other, b *benchfile.Benchmark, list *[]string) []string {
		units := slices.DeleteFunc(slices.Clone(b.Units), func(unit string) bool { return other.Samples[unit] != nil })
		for _, unit := range units {
			*list = append(*list, b.Label()+" in "+unit)
		}
		return units
	}
	lost, gained := missingFrom(p.New, p.Old, &o.OnlyOld), missingFrom(p.Old, p.New, &o.OnlyNew)
	if len(lost) > 0 && len(gained) > 0 {
		o.Refuse(fmt.Sprintf("%s has lost the unit %s and gained %s; if they are the same, spell them alike",
			p.New.Label(), strings.Join(lost, ", "), strings.Join(gained, ", ")))
	}
}

// followMove gives a benchmark that has moved its new package on both sides.
func (o *Outcome) followMove(p matched) {
	if p.Old.Key != p.New.Key {
		o.Warn(fmt.Sprintf("benchmarks of %q are taken to have moved to %q", p.Old.Get("pkg"), p.New.Get("pkg")))
		p.Old.Key = p.New.Key
	}
}

// identityKeys returns the configuration keys that are part of a benchmark's
// name. That is pkg, where it differs anywhere, and any other key that splits a
// benchmark within a file, has a value in common between the files, and is no counter.
func identityKeys(old, new *benchfile.File) (keys []string) {
	candidates := map[string]bool{}
	for _, r := range slices.Concat(old.Results, new.Results) {
		for _, c := range r.Config {
			candidates[c.Key] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(candidates)) {
		before, after := benchfile.ConfigValues(key, old), benchfile.ConfigValues(key, new)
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
func splits(f *benchfile.File, key string) bool {
	values, groups := benchfile.ConfigValues(key, f), len(benchfile.By(".fullname", "pkg", key).Group(f))
	isCounter := len(values) > 2
	for n := 1; n < len(values) && isCounter; n++ {
		_, isCounter = slices.BinarySearch(values, strconv.Itoa(n))
	}
	samplesEach, exact := len(f.Results)/groups, f.Units.GetAssumption(f.Results[0].Values[0].Unit) == benchmath.AssumeExact
	return groups > len(benchfile.By(".fullname", "pkg").Group(f)) && (samplesEach >= 4 || !isCounter && (samplesEach >= 2 || exact))
}
