// Package ladder arranges the lab's results by workload and solver.
package ladder

import (
	"cmp"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/workload"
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

// A Selection is the samples of one or more files, on some of their workloads. The i-th
// samples of two solvers on one workload are taken to come from the same round.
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
	Others  []*benchfile.Benchmark // the results whose names do not follow the lab's pattern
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
	r.Parents = workload.LabParents()
	for _, setting := range benchfile.ConfigValues(settings.Parents, files...) {
		r.Parents.Apply(setting)
	}
	var others []*benchfmt.Result
	severalProcs := len(benchfile.By("/gomaxprocs").Group(files...)) > 1
	for _, f := range files {
		others = append(others, r.add(f, severalProcs)...)
	}
	r.Others = benchfile.By(".fullname", "pkg", benchfile.RunKey).Group(&benchfile.File{Results: others})
	r.Whole.AllResults = r
	return r.Whole
}

func (r *AllResults) add(f *benchfile.File, severalProcs bool) (others []*benchfmt.Result) {
	floor := f.NoiseFloor
	if !f.HasNoiseFloor {
		floor = estimateNoise(f)
	}
	if floor > r.NoiseFloor || f.HasNoiseFloor && floor == r.NoiseFloor {
		r.NoiseFloor, r.NoiseIsMeasured = floor, f.HasNoiseFloor
	}
	var timed []Workload
	var solvers []string
	for _, b := range benchfile.By(append([]string{"/impl", benchfile.RunKey}, benchfile.WorkloadKeys...)...).Group(f) {
		w, solver := workloadOf(b, severalProcs), b.Get("/impl")
		if w.Family == "" || min(w.Size.Rows, w.Size.Cols) <= 0 || solver == "" {
			others = append(others, b.Results...)
			continue
		}
		r.Whole.Workloads, r.Solvers = benchfile.AppendNew(r.Whole.Workloads, w), benchfile.AppendNew(r.Solvers, solver)
		if len(b.Samples[benchfile.Time]) > 0 {
			timed, solvers = benchfile.AppendNew(timed, w), benchfile.AppendNew(solvers, solver)
		}
		if !f.HasNoiseFloor && inSequence(b) {
			r.InSequence, r.bias[w] = true, max(r.bias[w], floor)
		}
		for unit, samples := range b.Samples {
			if unit == benchfile.Time || unit == benchfile.CellTime {
				samples = slices.DeleteFunc(samples, func(time float64) bool { return time <= 0 })
			}
			r.samples[key{w, solver, unit}] = append(r.samples[key{w, solver, unit}], samples...)
		}
	}
	for _, w := range timed {
		r.comparisons[w] = max(r.comparisons[w], 2*(len(solvers)-1)*len(timed))
	}
	return others
}

func workloadOf(b *benchfile.Benchmark, severalProcs bool) (w Workload) {
	w.Function, w.Family, w.Cold = b.Get(".name"), b.Get("/family"), b.Get("/start") == "cold"
	w.Live = b.Get("/live")
	w.Owner = b.Get("/owner")
	w.Size, _ = workload.ParseSize(b.Get("/size"))
	if problem := b.Get("/problem"); problem != "" { // the benchmark in a solver's folder has one function for both problems
		w.Function = workload.FunctionName(grid.Problem(problem))
	}
	if severalProcs {
		w.RunLabel += ", GOMAXPROCS " + cmp.Or(b.Get("/gomaxprocs"), "1")
	}
	if run := b.Get(benchfile.RunKey); run != "" {
		w.RunLabel += ", " + run
	}
	return w
}

func inSequence(b *benchfile.Benchmark) bool {
	_, first := b.Results[0].Pos()
	_, last := b.Results[len(b.Results)-1].Pos()
	return last > first && last-first < len(b.Results)
}

// estimateNoise is 0 for a file with no repeats.
func estimateNoise(f *benchfile.File) float64 {
	var earlier, later []float64
	for _, b := range benchfile.By(".fullname", "pkg", benchfile.RunKey).Group(f) {
		if times := b.Samples[benchfile.Time]; len(times) > 0 && slices.Min(times) > 0 {
			earlier, later = append(earlier, times[:len(times)-1]...), append(later, times[1:]...)
		}
	}
	if len(earlier) == 0 {
		return 0
	}
	return stats.NoiseFloor(earlier, later)
}
