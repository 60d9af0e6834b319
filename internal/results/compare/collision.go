package compare

import (
	"bytes"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/results"
)

// This file finds a name that two benchmarks share, as when a file has lost its
// pkg lines. Pooled, the one's samples would hide a change in the other.

// sharedName returns what shows that a benchmark's name is shared, or "".
func sharedName(p matched, blocks results.Pair[extraBlocks]) string {
	inPackages := func(b *results.Benchmark) bool {
		return len(results.ConfigValues("pkg", &results.File{Results: b.Results})) > 1
	}
	// The lab never gives two solvers one name, so in its results such groups are slow spells.
	fromLab := p.New.Results[0].GetConfig("build") != "" && strings.Contains(p.New.Label(), "/impl=")
	switch {
	case inPackages(p.Old) || inPackages(p.New):
		return "it is in several packages, which the other file does not name"
	case blocks.Old.reappears(p.Old) && blocks.New.reappears(p.New):
		return "it comes back after other benchmarks, which do not"
	case !fromLab && hasSeparateGroups(p.Old) && hasSeparateGroups(p.New):
		return "in both files its samples come in groups that lie far apart"
	}
	return ""
}

// extraBlocks has, for each name in a file with no pkg lines, how many more
// blocks of consecutive results it has than the name with the fewest.
type extraBlocks map[string]int

func countExtraBlocks(f *results.File) extraBlocks {
	if len(results.ConfigValues("pkg", f)) > 0 {
		return nil
	}
	counts := extraBlocks{}
	for i, result := range f.Results {
		if i == 0 || !bytes.Equal(result.Name, f.Results[i-1].Name) {
			counts[string(result.Name)]++
		}
	}
	fewest := slices.Min(slices.Collect(maps.Values(counts)))
	for name := range counts {
		counts[name] -= fewest
	}
	return counts
}

func (c extraBlocks) reappears(b *results.Benchmark) bool { return c[b.Get(".fullname")] > 0 }

// hasSeparateGroups deals the samples out as a few benchmarks would have written
// them, some at a time in turn. It reports whether one hand then lies far above another.
func hasSeparateGroups(b *results.Benchmark) bool {
	// Noise seldom keeps three samples that far from three others, in both files.
	const maxGroups, minSamples, farApart = 5, 3, 1.5
	samples := b.Samples[b.Units[0]]
	for groups := 2; groups <= min(maxGroups, len(samples)/minSamples); groups++ {
		for atATime := 1; atATime*groups <= len(samples); atATime++ {
			if len(samples)%(atATime*groups) != 0 {
				continue
			}
			lows, highs := slices.Repeat([]float64{math.Inf(1)}, groups), make([]float64, groups)
			for i, sample := range samples {
				group := i / atATime % groups
				lows[group], highs[group] = min(lows[group], sample), max(highs[group], sample)
			}
			if slices.Max(lows) > farApart*slices.Min(highs) {
				return true
			}
		}
	}
	return false
}
