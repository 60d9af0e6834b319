package counts

import (
	"bytes"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	seat "github.com/bfslab/bfslab/internal/measure/runner"
	settings "github.com/bfslab/bfslab/internal/measure/setting"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/reference/effort"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
	measure "github.com/bfslab/bfslab/internal/workload"
	"github.com/google/pprof/profile"
)

func TestMain(m *testing.M) {
	if os.Getenv("BFSLAB_TEST_WORKER") != "" {
		seat.Serve(nil, seat.Outsider{Name: "known", New: seat.HalvesOf[known]})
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

func job(t *testing.T, solver string) Job {
	g := sample.Make(grid.ProblemFire, 1, 64, []byte("J"+strings.Repeat(".", 63)))
	specs, _ := measure.FromFile("fake", []grid.Grid{g, g}, measure.Problems, 1)
	w, _ := specs[0].Load()
	return Job{worker.Program{Name: "the test", Command: os.Args[:1], Env: []string{"BFSLAB_TEST_WORKER=1"}}, w, solver, t.TempDir()}
}

func TestCostIsForOneOp(t *testing.T) {
	if cost, err := job(t, "known").Cost(t.Context()); err != nil || cost.Allocs != 2 || cost.Bytes < 128 || cost.Bytes > 200 || math.Abs(cost.Peak/(1<<20)-1) > 0.1 {
		t.Errorf("got %+v, %v", cost, err)
	}
	cold := job(t, "known")
	cold.Workload.Cold = true
	if cost, err := cold.Cost(t.Context()); err != nil || cost.Bytes < 2<<20 || cost.Collections == 0 || cost.Peak < 1.9*cost.Retained || cost.CollectorShare <= 0 || cost.CollectorShare >= 1 {
		t.Errorf("cold: got %+v, %v", cost, err)
	}
}

func TestSimulatedCountsOfAKnownLoop(t *testing.T) {
	effort.Long(t)
	if err := probeSimulator(); err != nil {
		t.Skip(err)
	}
	got, err := job(t, "known").PerCell(t.Context(), Simulated, Cost{op: time.Millisecond / 4})
	const lines = knownLines / 64.0 // for each cell
	if err != nil || got[0] < 3*lines || got[0] > 8*lines || math.Abs(got[1]/lines-1) > 0.02 || got[2] > lines/100 || math.Abs(got[3]/lines-1) > 0.02 || got[4] > lines/100 {
		t.Errorf("got %v, %v; want a branch and an L1 miss %v times a cell", got, err, lines)
	}
}

func TestCachegrindsLinesBecomeAProfile(t *testing.T) {
	const output = "desc: x\nevents: Ir I1mr Dr D1mr DLmr D1mw Bc Bcm Bi Bim\nfl=a.go\nfn=f\n7 90000 9 9 1 2 3 4 5 6 7\n7 10000\nfn=noise\n8 3 0 0 50\n"
	if _, err := parseCachegrind(output); err == nil {
		t.Error("output with no end is read")
	}
	lines, _ := parseCachegrind(output + "summary: 1\n")
	lines.subtract(nil, 1, false)
	file, _ := lines.Profile()
	p, err := profile.ParseData(file)
	if err != nil || len(p.Sample) != 1 || !slices.Equal(p.Sample[0].Value, []int64{100000, 10, 12, 4, 2}) || p.SampleType[2].Type != "branch-misses" || p.Location[0].Line[0].Line != 7 {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestOneSimulatedSampleASideIsEnoughToGate(t *testing.T) {
	var files []*results.File
	for _, counts := range []Counts{{100, 20, 1, 0.1, 0}, {110, 20, 1, 0.1, 0.0002}} {
		table := &Table{Spec: job(t, "").Workload.Spec, Rows: []Row{{Solver: "ring", PerCell: counts}}}
		file, err := results.Read(bytes.NewReader(Format([]*Table{table}, Simulated, settings.OwnSetting(1))), "counts")
		if files = append(files, file); err != nil {
			t.Fatal(err)
		}
	}
	if o, err := compare.Files(files[0], files[1], 5); err != nil || o.Unjudged != nil || o.Regressions != 1 || o.Rows[0].Unit != "instructions/cell" {
		t.Errorf("got %+v, %v", o, err)
	}
}
