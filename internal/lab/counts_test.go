package lab

import (
	"math"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/testenv"
	"golang.org/x/perf/benchfmt"
)

func TestMain(m *testing.M) {
	if os.Getenv("BFSLAB_TEST_WORKER") != "" {
		worker.New(worker.UserSolver[known]("known"), worker.UserSolver[unprofiled]("unprofiled"), worker.UserSolver[collects]("collects")).Serve()
		return
	}
	m.Run()
}

// known does next to nothing but touch each line of 1 MB, which no first-level
// cache holds, and allocate 64 bytes.
type known struct{ memory [1 << 20]byte }

var garbage []byte

const knownLines = 1 << 20 / 64

func (k *known) Escape(*grid.Fire) (int, bool) {
	for i := 0; i < len(k.memory); i += 64 {
		k.memory[i]++
	}
	garbage = make([]byte, 64)
	return 1, true
}

// unprofiled answers wrongly while the memory profiler is on.
type unprofiled struct{}

func (unprofiled) Escape(*grid.Fire) (int, bool) { return 1, runtime.MemProfileRate == 0 }

// collects runs the collector once for each grid.
type collects struct{}

func (collects) Escape(*grid.Fire) (int, bool) {
	runtime.GC()
	return 1, true
}

func job(t *testing.T, solver string) client.Job {
	g := sample.Make(grid.ProblemFire, 1, 64, []byte("J"+strings.Repeat(".", 63)))
	specs, _ := workload.FromFile("fake", []grid.Grid{g, g}, workload.Problems, 1)
	w, _ := specs[0].Load(t.Context())
	program := client.Program{Name: "the test", Command: os.Args[:1], Env: []string{"BFSLAB_TEST_WORKER=1"}, Scratch: t.TempDir()}
	return client.Job{Program: program, Workload: w, Solver: solver}
}

func cost(t *testing.T, j client.Job) func(unit string) float64 {
	result, err := RuntimeStats(t.Context(), &j)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(result.Values)
	return func(unit string) float64 {
		value, _ := result.Value(unit)
		return value
	}
}

func TestCostIsForOneOp(t *testing.T) {
	j := job(t, "known")
	of := cost(t, j)
	if of(benchfile.Allocs) != 2 || of(benchfile.Bytes) < 128 || of(benchfile.Bytes) > 200 || math.Abs(of(benchfile.Peak)/(1<<20)-1) > 0.1 {
		t.Error("want two allocations of 64 bytes, and a peak of 1 MB")
	}
	j.Workload.Cold = true
	of = cost(t, j)
	if of(benchfile.Bytes) < 2<<20 || of(benchfile.Peak) < 1.9*of(benchfile.Retained) {
		t.Error("cold: want two solvers of 1 MB")
	}
	if of(benchfile.Collections) == 0 || of(benchfile.CollectorShare) <= 0 || of(benchfile.CollectorShare) >= 1 {
		t.Error("cold: want some collections")
	}
}

func TestCollectionsAreForOneOp(t *testing.T) {
	if got := cost(t, job(t, "collects"))(benchfile.Collections); got != 2 {
		t.Errorf("two grids take %v collections", got)
	}
}

// simulated returns a solver's counts for a cell.
func simulated(t *testing.T, solver string) (*benchfmt.Result, error) {
	testenv.Long(t)
	if _, err := counts.Find(counts.Simulated); err != nil {
		t.Skip(err)
	}
	quick := benchfile.NewResult(solver, 1)
	benchfile.Add(quick, 50e3, "ns/op")
	pairs := []counts.Sides{{New: subjectOf(job(t, solver), quick)}}
	_, _, err := counts.Count(t.Context(), pairs, counts.Simulated, 0, func(string, int, int) {})
	return counts.Files(pairs).New.Results[0], err
}

func TestTheMemoryProfilerIsOffInTheSimulator(t *testing.T) {
	if _, err := simulated(t, "unprofiled"); err != nil {
		t.Error(err)
	}
}

func TestSimulatedCountsOfAKnownLoop(t *testing.T) {
	t.Setenv("VALGRIND_OPTS", "--leak-check=full")
	result, err := simulated(t, "known")
	if err != nil {
		t.Fatal(err)
	}
	// A grid has 64 cells. The solver takes a branch and an L1 miss for each line of its memory.
	for event, want := range map[string]struct{ least, most float64 }{
		"instructions": {3, 8}, "branches": {0.98, 1.02}, "branch-misses": {0, 0.01}, "L1-misses": {0.98, 1.02}, "LL-misses": {0, 0.01},
	} {
		got := benchfile.Value(result, event+"/cell") * 64 / knownLines
		isInRange := want.least <= got && got <= want.most
		isLostInNoise := want.least == 0 && math.IsNaN(got) // a difference below 0 is given as not known
		if !isInRange && !isLostInNoise {
			t.Errorf("%v %s for each line, want %+v", got, event, want)
		}
	}
}
