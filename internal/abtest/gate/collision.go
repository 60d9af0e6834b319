package gate

import (
	"maps"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// This file finds a name that may stand for two benchmarks. The samples of one would hide a change
// in the other, so such a name forbids a pass. It is judged all the same.
//
// Two packages share a name where a file has lost its pkg lines. Within one package, "depth" at
// four CPUs shares its name with "depth-4" at one, and a package can share a name with its _test package.

// farApart is the factor between two groups of samples that may be different benchmarks.
const farApart = 1.5

func (o *Outcome) refuseSharedNames(pairs []matched, files oldnew.Pair[*benchfile.File]) {
	byCount := func(a, b matched) int { return len(a.New.Results) - len(b.New.Results) }
	fewest := slices.MinFunc(pairs, byCount)
	repeated := oldnew.Map(files, repeatedNames)
	for _, p := range pairs {
		packages := oldnew.Map(p, countPackages)
		why := ""
		switch {
		case max(packages.Old, packages.New) > 1:
			why = "it is in several packages, which the other file does not name; keep the pkg lines"
		case packages.Old+packages.New == 0:
			why = whySharedByPackages(p, fewest)
		case repeated.Old[nameInPackageOf(p.Old)] && repeated.New[nameInPackageOf(p.New)]:
			why = "it has twice the samples of another name in the same run; give each benchmark a name of its own"
		case o.hasHalvesThatMoved(p):
			why = "in both files the first half of its samples lies far from the second, and one half has changed; " +
				"give each benchmark a name of its own, or run again"
		}
		if why != "" {
			o.Refuse(p.New.Label() + " may stand for more than one benchmark: " + why)
		}
	}
}

func countPackages(b *benchfile.Benchmark) int {
	return len(benchfile.ConfigValues("pkg", &benchfile.File{Results: b.Results}))
}

// whySharedByPackages looks at a benchmark that has no pkg, beside the benchmark with the fewest samples. It returns "" for no doubt.
func whySharedByPackages(p, fewest matched) string {
	oldIsDoubled := len(p.Old.Results) >= 2*len(fewest.Old.Results)
	newIsDoubled := len(p.New.Results) >= 2*len(fewest.New.Results)
	switch {
	case oldIsDoubled && newIsDoubled:
		return "it has twice the samples of " + fewest.New.Label() + "; keep the pkg lines"
	case hasGap(p.Old) && hasGap(p.New):
		return "in both files its samples come in groups that lie far apart; keep the pkg lines"
	}
	return ""
}

// hasGap reports whether three or more of a benchmark's samples lie far above all the others, which are three or more too.
func hasGap(b *benchfile.Benchmark) bool {
	const groupSize = 3
	sorted := slices.Sorted(slices.Values(b.Samples[b.Units[0]]))
	for i := groupSize; i <= len(sorted)-groupSize; i++ {
		if sorted[i] > farApart*sorted[i-1] {
			return true
		}
	}
	return false
}

type nameInPackage struct{ name, pkg string }

func nameInPackageOf(b *benchfile.Benchmark) nameInPackage {
	return nameInPackage{string(b.Results[0].Name), b.Results[0].GetConfig("pkg")}
}

// repeatedNames returns the names that have twice the samples of another name in one run.
// go test gives each benchmark of a run the same number. The lab's commands do not.
func repeatedNames(f *benchfile.File) map[nameInPackage]bool {
	samplesByRun := map[int]map[nameInPackage]int{}
	for _, result := range f.Results {
		if isFromLab := result.GetConfig("gogc") != ""; isFromLab {
			continue
		}
		run := f.RunOf(result)
		if samplesByRun[run] == nil {
			samplesByRun[run] = map[nameInPackage]int{}
		}
		samplesByRun[run][nameInPackage{string(result.Name), result.GetConfig("pkg")}]++
	}
	repeated := map[nameInPackage]bool{}
	for _, samples := range samplesByRun {
		fewest := slices.Min(slices.Collect(maps.Values(samples)))
		for name, count := range samples {
			if count >= 2*fewest {
				repeated[name] = true
			}
		}
	}
	return repeated
}

// hasHalvesThatMoved finds two benchmarks of one name where no other name shows how many samples
// each should have. A slow spell of the machine looks the same, so it counts only if a half has changed.
func (o *Outcome) hasHalvesThatMoved(p matched) bool {
	unit := p.Old.Units[0]
	oldFirst, oldSecond, oldIsSplit := distantHalves(p.Old.Samples[unit])
	newFirst, newSecond, newIsSplit := distantHalves(p.New.Samples[unit])
	if !oldIsSplit || !newIsSplit {
		return false
	}
	return !isWithin(o.Threshold, oldFirst, newFirst) || !isWithin(o.Threshold, oldSecond, newSecond)
}

// distantHalves returns the medians of the first and the second half of some samples, if these lie far apart.
func distantHalves(samples []float64) (first, second float64, ok bool) {
	const fewest = 6
	if len(samples) < fewest || len(samples)%2 == 1 {
		return 0, 0, false
	}
	a := samples[:len(samples)/2]
	b := samples[len(samples)/2:]
	ok = slices.Min(a) > farApart*slices.Max(b) || slices.Min(b) > farApart*slices.Max(a)
	return stats.Median(a), stats.Median(b), ok
}
