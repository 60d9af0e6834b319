// Package ladder arranges the lab's results by workload and solver.
package ladder

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
	"golang.org/x/perf/benchfmt"
)

// The units of the lab's benchmarks, as benchfmt tidies them.
const (
	Time     = "sec/op"
	CellTime = "sec/cell"
	Bytes    = "B/op"
	Allocs   = "allocs/op"
	Retained = "retained-B"
)

// A Workload is the part of a benchmark's name before the solver.
type Workload struct {
	Problem string // "Fire" or "Doors", for the standard benchmarks
	Family  string
	Size    int
}

type key struct {
	Workload
	impl, unit string
}

// Results are the samples of one or more files. The i-th samples of two
// solvers on one workload are taken to come from the same round.
type Results struct {
	Workloads []Workload // in the order first seen
	Impls     []string   // likewise
	Others    []results.Result
	// NoiseFloor is the highest of the files'. Where a run had no control, it is
	// estimated from each benchmark's consecutive samples, and Estimated is set.
	NoiseFloor float64
	Estimated  bool
	floors     map[Workload]float64
	samples    map[key][]float64
}

// New collects the results of files. Those with other names go to Others.
func New(files ...*results.File) *Results {
	r := &Results{samples: map[key][]float64{}, floors: map[Workload]float64{}}
	for _, f := range files {
		floor := f.NoiseFloor
		if floor < 0 {
			floor, r.Estimated = estimateNoise(f), true
		}
		r.NoiseFloor = max(r.NoiseFloor, floor)
		for _, result := range f.Results {
			w, impl, ok := parseName(result.Name)
			if !ok {
				r.Others = append(r.Others, result)
				continue
			}
			r.Workloads, r.Impls, r.floors[w] = appendNew(r.Workloads, w), appendNew(r.Impls, impl), max(r.floors[w], floor)
			for _, v := range result.Values {
				if k := (key{w, impl, v.Unit}); v.Value > 0 || v.Unit != Time && v.Unit != CellTime {
					r.samples[k] = append(r.samples[k], v.Value)
				}
			}
		}
	}
	return r
}

// estimateNoise is 0 for a file with no repeats.
func estimateNoise(f *results.File) float64 {
	var earlier, later []float64
	last := map[string]float64{}
	for _, result := range f.Results {
		name := result.Config["pkg"] + " " + result.Name
		for _, v := range result.Values {
			if v.Unit != Time || v.Value <= 0 {
				continue
			} else if last[name] > 0 {
				earlier, later = append(earlier, last[name]), append(later, v.Value)
			}
			last[name] = v.Value
		}
	}
	if len(earlier) == 0 {
		return 0
	}
	return stats.NoiseFloor(earlier, later)
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

func parseName(name string) (w Workload, impl string, ok bool) {
	base, parts := benchfmt.Name(name).Parts()
	w.Problem = string(base)
	for _, part := range parts {
		switch key, value, _ := strings.Cut(string(part), "="); key {
		case "/family":
			w.Family = value
		case "/size":
			w.Size, _ = strconv.Atoi(value)
		case "/impl":
			impl = value
		}
	}
	return w, impl, w.Family != "" && w.Size > 0 && impl != ""
}

// Samples returns a solver's samples on a workload, round by round.
func (r *Results) Samples(w Workload, impl, unit string) []float64 {
	return r.samples[key{w, impl, unit}]
}

// Median returns the median of Samples, or NaN.
func (r *Results) Median(w Workload, impl, unit string) float64 {
	return stats.Median(r.Samples(w, impl, unit))
}

// Across returns, round by round, the geometric mean of a solver's samples over
// workloads. It is empty unless the solver ran on them all.
func (r *Results) Across(workloads []Workload, impl, unit string) []float64 {
	var means []float64
	for round := 0; len(workloads) > 0; round++ {
		var values []float64
		for _, w := range workloads {
			samples := r.Samples(w, impl, unit)
			if round >= len(samples) {
				return means
			}
			values = append(values, samples[round])
		}
		if len(values) == 1 {
			means = append(means, values[0])
		} else {
			means = append(means, stats.Geomean(values))
		}
	}
	return means
}

// SpeedUp returns how many times faster impl is than base over workloads. Its
// interval allows for each solver's being compared with two others.
func (r *Results) SpeedUp(workloads []Workload, impl, base string) stats.Ratio {
	ratio := stats.PairedRatio(r.Across(workloads, base, Time), r.Across(workloads, impl, Time), 2*(len(r.Impls)-1))
	for _, w := range workloads {
		ratio.NoiseFloor = max(ratio.NoiseFloor, r.floors[w])
	}
	return ratio
}

// Select returns the workloads of a problem and size. With terrainsOnly it
// leaves out the stress families, unless there are no others.
func (r *Results) Select(problem string, size int, terrainsOnly bool) []Workload {
	all := slices.DeleteFunc(slices.Clone(r.Workloads), func(w Workload) bool { return w.Problem != problem || w.Size != size })
	terrains := slices.DeleteFunc(slices.Clone(all), func(w Workload) bool {
		return slices.ContainsFunc(gen.Families(), func(f gen.Family) bool { return f.Stress && f.Name == w.Family })
	})
	if terrainsOnly && len(terrains) > 0 {
		return terrains
	}
	return all
}

// Problems returns the problems that have results, in the order first seen.
func (r *Results) Problems() (problems []string) {
	for _, w := range r.Workloads {
		problems = appendNew(problems, w.Problem)
	}
	return problems
}

// Families returns the families that a problem has results for.
func (r *Results) Families(problem string) (families []string) {
	for _, w := range r.Workloads {
		if w.Problem == problem {
			families = appendNew(families, w.Family)
		}
	}
	return families
}

// Sizes returns the sizes that a problem has results for, smallest first.
func (r *Results) Sizes(problem string) (sizes []int) {
	for _, w := range r.Workloads {
		if w.Problem == problem {
			sizes = appendNew(sizes, w.Size)
		}
	}
	slices.Sort(sizes)
	return sizes
}

// Rung returns a solver's place on the ladder. An outsider has only a name.
func Rung(name string) impls.Info {
	for _, info := range impls.List() {
		if info.Name == name {
			return info
		}
	}
	return impls.Info{Name: name}
}
