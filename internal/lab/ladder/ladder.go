// Package ladder arranges the lab's results by workload and solver, and sets each solver against its parent.
//
// [New] reads the names of the results in some files, such as Fire/family=maze/size=100/impl=ring, and returns a
// [Selection] of all their workloads. Filter, GroupBy and On narrow a selection. Its figures are then means over
// what is left: Median for one solver, and SpeedUp for two (figures.go). Steps gives each solver's gain over its
// baseline (steps.go). Every table, chart and sentence of the reports comes from those three.
//
// The rules keep a figure from saying more than was measured:
//
//   - The i-th samples of two solvers on a workload are from the same round. A speed-up comes from their
//     ratios, in which the machine's drift cancels. Results of different runs are never paired or pooled (runs.go).
//   - A gain is credited to an idea only between a solver and its own parent. If the parent did not
//     run, the baseline is the nearest ancestor that did, and the step names the rungs in between.
//   - A workload on which a solver only runs its parent's code is left out of that solver's mean.
//   - Times are averaged geometrically, so that no workload counts for more because it is slow.
//   - Intervals have a Bonferroni correction for all the ratios that a table of their run shows.
package ladder

import (
	"cmp"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
	"golang.org/x/perf/benchfmt"
)

// A Workload is a name, and what tells apart runs of it that must not be pooled.
type Workload struct {
	workload.Name
	Live, Owner string // under load: the size of the live heap, and who owns the solver, if the name says
	RunLabel    string // empty, or such as ", GOMAXPROCS 2"
}

// Section names the workloads that may stand side by side.
func (w Workload) Section() string {
	if w.Cold {
		return w.Function + ", cold" + w.RunLabel
	}
	return w.Function + w.RunLabel
}

type key struct {
	Workload
	solver, unit string
}

// A Selection is the samples of one or more files, on some of their workloads.
type Selection struct {
	Workloads []Workload // in the order first seen
	*AllResults
}

// AllResults are what all selections from the same files share.
type AllResults struct {
	Whole   Selection // on every workload
	Solvers []string  // in the order first seen
	// Parents are those of the code that was measured, or of this program where a file does not say.
	Parents workload.Parents
	// Table has the solvers' ideas. New sets it to this program's table.
	Table  []impls.Info
	Others []*benchfile.Benchmark // the results whose names do not follow the lab's pattern
	// NoiseFloor is the highest of the files'. Where that run had no control, it is
	// not measured, but estimated from each benchmark's consecutive samples.
	NoiseFloor      float64
	NoiseIsMeasured bool
	// InSequence says that some solver's samples all came before the next one's,
	// as with go test -count. Pairing them then cancels nothing.
	InSequence  bool
	bias        map[Workload]float64
	comparisons map[Workload]int // those of the file that timed it
	samples     map[key][]float64
}

// IsNoisy reports whether the noise can hide a difference that matters.
func (r *AllResults) IsNoisy() bool { return r.NoiseFloor > 0.05 }

// New collects the results of files. Results whose names do not follow the lab's pattern go to Others.
func New(files ...*benchfile.File) Selection {
	r := &AllResults{samples: map[key][]float64{}, bias: map[Workload]float64{}, comparisons: map[Workload]int{}}
	r.Table = impls.List()
	r.Parents = workload.LabParents()
	for _, setting := range benchfile.ConfigValues(settings.Parents, files...) {
		r.Parents.ReadSetting(setting)
	}
	var others []*benchfmt.Result
	severalProcs := len(benchfile.By("/gomaxprocs").Group(files...)) > 1
	for _, f := range files {
		others = append(others, r.add(f, severalProcs)...)
	}
	r.Others = benchfile.By(".fullname", "pkg", RunKey).Group(&benchfile.File{Results: others})
	r.Whole.AllResults = r
	return r.Whole
}

// add returns the results whose names do not follow the lab's pattern.
func (r *AllResults) add(f *benchfile.File, severalProcs bool) (others []*benchfmt.Result) {
	floor := r.addNoise(f)
	var timed []Workload
	var timedSolvers []string
	keys := append([]string{"/impl", RunKey}, workloadKeys...)
	for _, b := range benchfile.By(keys...).Group(f) {
		w := workloadOf(b, severalProcs)
		solver := b.Get("/impl")
		hasSize := min(w.Size.Rows, w.Size.Cols) > 0
		if isOurs := w.Family != "" && hasSize && solver != ""; !isOurs {
			others = append(others, b.Results...)
			continue
		}
		if len(b.Samples[benchfile.Time]) > 0 {
			timed = lists.AppendNew(timed, w)
			timedSolvers = lists.AppendNew(timedSolvers, solver)
		}
		if !f.HasNoiseFloor && inSequence(b) {
			r.InSequence = true
			r.bias[w] = max(r.bias[w], floor)
		}
		r.addSamples(w, solver, b)
	}
	// A table sets each solver but the first against two others, on every workload.
	comparisons := 2 * (len(timedSolvers) - 1) * len(timed)
	for _, w := range timed {
		r.comparisons[w] = max(r.comparisons[w], comparisons)
	}
	return others
}

// addNoise returns a file's noise floor, and keeps it if it is the highest so far.
func (r *AllResults) addNoise(f *benchfile.File) float64 {
	floor := f.NoiseFloor
	if !f.HasNoiseFloor {
		floor = estimateNoise(f)
	}
	isMeasuredAndAsHigh := f.HasNoiseFloor && floor == r.NoiseFloor
	if floor > r.NoiseFloor || isMeasuredAndAsHigh {
		r.NoiseFloor = floor
		r.NoiseIsMeasured = f.HasNoiseFloor
	}
	return floor
}

func (r *AllResults) addSamples(w Workload, solver string, b *benchfile.Benchmark) {
	r.Whole.Workloads = lists.AppendNew(r.Whole.Workloads, w)
	r.Solvers = lists.AppendNew(r.Solvers, solver)
	for unit, samples := range b.Samples {
		if isTime(unit) { // a time of 0 has no logarithm
			samples = lists.Filter(samples, func(time float64) bool { return time > 0 })
		}
		k := key{w, solver, unit}
		r.samples[k] = append(r.samples[k], samples...)
	}
}

func isTime(unit string) bool { return unit == benchfile.Time || unit == benchfile.CellTime }

func workloadOf(b *benchfile.Benchmark, severalProcs bool) (w Workload) {
	w.Function = b.Get(".name")
	w.Family = b.Get("/family")
	w.Cold = b.Get("/start") == "cold"
	w.Live = b.Get("/live")
	w.Owner = b.Get("/owner")
	w.Size, _ = workload.ParseSize(b.Get("/size"))
	if problem := b.Get("/problem"); problem != "" { // the benchmark in a solver's folder has one function for both problems
		w.Function = workload.FunctionName(grid.Problem(problem))
	}
	if severalProcs {
		w.RunLabel += ", GOMAXPROCS " + cmp.Or(b.Get("/gomaxprocs"), "1")
	}
	if run := b.Get(RunKey); run != "" {
		w.RunLabel += ", " + run
	}
	return w
}

// inSequence reports whether a benchmark's samples stand on consecutive lines.
func inSequence(b *benchfile.Benchmark) bool {
	_, first := b.Results[0].Pos()
	_, last := b.Results[len(b.Results)-1].Pos()
	return last > first && last-first < len(b.Results)
}

// estimateNoise is 0 for a file with no repeats.
func estimateNoise(f *benchfile.File) float64 {
	var earlier, later []float64
	for _, b := range benchfile.By(".fullname", "pkg", RunKey).Group(f) {
		if times := b.Samples[benchfile.Time]; len(times) > 0 && slices.Min(times) > 0 {
			earlier = append(earlier, times[:len(times)-1]...)
			later = append(later, times[1:]...)
		}
	}
	if len(earlier) == 0 {
		return 0
	}
	return stats.NoiseFloor(earlier, later)
}
