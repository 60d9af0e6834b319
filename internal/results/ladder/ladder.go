// Package ladder arranges the lab's results by workload and solver.
package ladder

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// The units of the lab's benchmarks, as benchfmt tidies them.
const (
	Time     = "sec/op"
	CellTime = "sec/cell"
	Bytes    = "B/op"
	Allocs   = "allocs/op"
	Retained = "retained-B"
	Peak     = "peak-B"
)

// A Workload is the part of a benchmark's name before the solver.
type Workload struct {
	Benchmark string // the function's name; for the standard ones, measure.Title of their problem
	Family    string
	Size      measure.Size
}

// String returns the workload as a benchmark's name has it.
func (w Workload) String() string {
	name, cold := strings.CutSuffix(w.Benchmark, ", cold")
	if name = fmt.Sprintf("%s/family=%s/size=%s", name, w.Family, w.Size); cold {
		name += "/start=cold"
	}
	return name
}

type key struct {
	Workload
	impl, unit string
}

// Results are the samples of one or more files. The i-th samples of two
// solvers on one workload are taken to come from the same round.
type Results struct {
	Workloads []Workload           // in the order first seen
	Impls     []string             // likewise
	Others    []*results.Benchmark // those that are not named as the lab's are
	// NoiseFloor is the highest of the files'. Where a run had no control, it is
	// estimated from each benchmark's consecutive samples, and Estimated is set.
	NoiseFloor float64
	Estimated  bool
	// InSequence says that some solver's samples all came before the next one's,
	// as with go test -count. Pairing them then cancels nothing.
	InSequence  bool
	bias        map[Workload]float64
	comparisons map[Workload]int // those of the file that timed it
	samples     map[key][]float64
}

// New collects the results of files. Those with other names go to Others.
func New(files ...*results.File) *Results {
	r := &Results{samples: map[key][]float64{}, bias: map[Workload]float64{}, comparisons: map[Workload]int{}}
	var others results.File
	severalProcs := len(results.By("/gomaxprocs").Group(files...)) > 1
	for _, f := range files {
		floor := f.NoiseFloor
		if floor < 0 {
			floor, r.Estimated = estimateNoise(f), true
		}
		r.NoiseFloor = max(r.NoiseFloor, floor)
		var timed []Workload
		var solvers []string
		for _, b := range results.By(".name", "/problem", "/family", "/size", "/impl", "/start", "/gomaxprocs", results.RunKey).Group(f) {
			size, _ := measure.ParseSize(b.Get("/size"))
			w, impl := Workload{b.Get(".name"), b.Get("/family"), size}, b.Get("/impl")
			if w.Family == "" || min(size.Rows, size.Cols) <= 0 || impl == "" {
				others.Results = append(others.Results, b.Results...)
				continue
			}
			if problem := b.Get("/problem"); problem != "" {
				w.Benchmark = measure.Title(grid.Problem(problem))
			}
			if start := b.Get("/start"); start != "" {
				w.Benchmark += ", " + start
			}
			if severalProcs {
				w.Benchmark += ", GOMAXPROCS " + cmp.Or(b.Get("/gomaxprocs"), "1")
			}
			if run := b.Get(results.RunKey); run != "" {
				w.Benchmark += ", " + run
			}
			r.Workloads, r.Impls = appendNew(r.Workloads, w), appendNew(r.Impls, impl)
			if len(b.Samples[Time]) > 0 {
				timed, solvers = appendNew(timed, w), appendNew(solvers, impl)
			}
			if f.NoiseFloor < 0 && inSequence(b) {
				r.InSequence, r.bias[w] = true, max(r.bias[w], floor)
			}
			for unit, samples := range b.Samples {
				if unit == Time || unit == CellTime {
					samples = slices.DeleteFunc(samples, func(time float64) bool { return time <= 0 })
				}
				r.samples[key{w, impl, unit}] = append(r.samples[key{w, impl, unit}], samples...)
			}
		}
		for _, w := range timed {
			r.comparisons[w] = max(r.comparisons[w], 2*(len(solvers)-1)*len(timed))
		}
	}
	r.Others = results.By(".fullname", "pkg", results.RunKey).Group(&others)
	return r
}

func inSequence(b *results.Benchmark) bool {
	_, first := b.Results[0].Pos()
	_, last := b.Results[len(b.Results)-1].Pos()
	return last > first && last-first < len(b.Results)
}

// estimateNoise is 0 for a file with no repeats.
func estimateNoise(f *results.File) float64 {
	var earlier, later []float64
	for _, b := range results.By(".fullname", "pkg", results.RunKey).Group(f) {
		if times := b.Samples[Time]; len(times) > 0 && slices.Min(times) > 0 {
			earlier, later = append(earlier, times[:len(times)-1]...), append(later, times[1:]...)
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
// interval allows for all that a table shows of the run that they came from: each
// solver against two others, on every workload. Other files do not change it.
func (r *Results) SpeedUp(workloads []Workload, impl, base string) stats.Ratio {
	comparisons := 0
	for _, w := range workloads {
		comparisons = max(comparisons, r.comparisons[w])
	}
	ratio := stats.PairedRatio(r.Across(workloads, base, Time), r.Across(workloads, impl, Time), comparisons)
	for _, w := range workloads {
		ratio.Bias = max(ratio.Bias, r.bias[w])
	}
	return ratio
}

// Select returns the workloads of a benchmark and size. With terrainsOnly it
// leaves out the stress families, unless there are no others.
func (r *Results) Select(benchmark string, size measure.Size, terrainsOnly bool) []Workload {
	all := slices.DeleteFunc(slices.Clone(r.Workloads), func(w Workload) bool { return w.Benchmark != benchmark || w.Size != size })
	terrains := slices.DeleteFunc(slices.Clone(all), func(w Workload) bool {
		return slices.ContainsFunc(gen.Families(), func(f gen.Family) bool { return f.Stress && f.Name == w.Family })
	})
	if terrainsOnly && len(terrains) > 0 {
		return terrains
	}
	return all
}

// Benchmarks returns the benchmark functions that have results, in the order first seen.
func (r *Results) Benchmarks() (names []string) {
	for _, w := range r.Workloads {
		names = appendNew(names, w.Benchmark)
	}
	return names
}

// Families returns the families that a benchmark has results for.
func (r *Results) Families(benchmark string) (families []string) {
	for _, w := range r.Workloads {
		if w.Benchmark == benchmark {
			families = appendNew(families, w.Family)
		}
	}
	return families
}

// Sizes returns the sizes that a benchmark has results for, smallest first.
func (r *Results) Sizes(benchmark string) (sizes []measure.Size) {
	for _, w := range r.Workloads {
		if w.Benchmark == benchmark {
			sizes = appendNew(sizes, w.Size)
		}
	}
	slices.SortStableFunc(sizes, func(a, b measure.Size) int { return cmp.Compare(a.Cells(), b.Cells()) })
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
