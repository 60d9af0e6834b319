package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/testenv"
	"github.com/google/pprof/profile"
)

func testBinary(t *testing.T, pkg string, flags ...string) string {
	path := filepath.Join(t.TempDir(), "bench.test.exe")
	run(t, root, "go", append(append([]string{"test", "-c", "-o", path}, flags...), pkg)...)
	return path
}

func TestBenchstatComparesAnyTwoOfOurFiles(t *testing.T) {
	testenv.Long(t)
	dir := t.TempDir()
	goTest := func(binary string) string {
		return run(t, dir, binary, "-test.run=^$", "-test.bench=^BenchmarkFire/dense/size=100$/impl=ring", "-test.benchtime=1x")
	}
	files := map[string]string{"classic": goTest(testBinary(t, "./bench/classic"))}
	t.Setenv("GOGC", "400")
	files["purego"] = goTest(testBinary(t, "./bench", "-tags=purego"))
	files["bench"] = run(t, dir, bfslab, "bench", "--problem=fire", "--family=dense", "--size=100", "--impl=ring", "--rounds=1", "--out=/dev/stdout")
	for name, text := range files {
		os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666)
	}
	for _, other := range []string{"purego", "bench"} {
		if table := run(t, root, "go", "tool", "benchstat", filepath.Join(dir, "classic"), filepath.Join(dir, other)); !strings.Contains(table, "vs base") {
			t.Errorf("%s is not compared:\n%s", other, table)
		}
	}
}

// These figures are in the README's table. None depends on the machine's speed.
func TestWhatTheClassicBenchmarksReport(t *testing.T) {
	const (
		cells = 316 * 316
		grids = 8
	)
	measure := func(pkg, pattern string) ladder.Selection {
		file, err := benchfile.Read(strings.NewReader(run(t, root, "go", "test", "-run=^$", "-bench="+pattern, "-benchtime=2x", pkg)), pkg)
		if err != nil {
			t.Fatal(err)
		}
		return ladder.New(file)
	}
	all := measure("./bench/classic", "//size=316/impl=(list|slice|ring|bitset|singlepass)$")
	byAnotherLoop := measure("./bench", "^Benchmark(Fire|Doors)/dense/size=316/impl=list$")
	if len(all.Workloads) != 2 || len(all.Solvers) != 5 {
		t.Fatalf("got %v on %v", all.Solvers, all.Workloads)
	}
	for _, w := range all.Workloads {
		within := func(solver, unit string, low, high float64) {
			if got := all.On(w).Median(solver, unit); !(low <= got && got <= high) {
				t.Errorf("%s: %s has %v %s, want %v to %v", w.Name, solver, got, unit, low, high)
			}
		}
		for solver, visitedBytes := range map[string]float64{"ring": cells, "bitset": cells / 8, "singlepass": cells} {
			const queue = 100_000 // at most, with the smaller queues that it has outgrown
			within(solver, benchfile.Retained, visitedBytes, visitedBytes+queue/2)
			within(solver, benchfile.Peak, visitedBytes, visitedBytes+queue)
			within(solver, benchfile.Allocs, 0, 5) // the runtime may start a thread
		}
		within("list", benchfile.Allocs, grids*cells/2, 2*grids*cells) // two for each cell that it reaches
		allocations := byAnotherLoop.On(w).Median("list", benchfile.Allocs)
		within("list", benchfile.Allocs, 0.99*allocations, 1.01*allocations)
		within("list", benchfile.Peak, 1<<20, 100<<20)
		within("list", benchfile.Retained, cells, 1.2*cells)
		within("slice", benchfile.Allocs, 100, cells/10)
		if got := all.GridsInAnOp(w); got != grids || w.Family != "dense" {
			t.Errorf("%s: by ns/cell, an op has %d grids", w.Name, got)
		}
	}
}

func TestTheSolverLeadsAMemoryProfile(t *testing.T) {
	testenv.Long(t)
	dir := t.TempDir()
	for _, pkg := range []string{"./bench", "./bench/classic"} {
		binary := testBinary(t, pkg)
		for _, solver := range []string{"list", "slice", "ring", "bitset", "singlepass"} {
			run(t, dir, binary, "-test.run=^$", "-test.bench=^BenchmarkFire/dense/size=316/impl="+solver, "-test.benchtime=1x", "-test.memprofile=mem.pprof")
			file, _ := os.ReadFile(filepath.Join(dir, "mem.pprof"))
			p, err := profile.ParseData(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, kind := range []string{"alloc_space", "inuse_space"} {
				if share := solversShare(p, kind); !(share >= 0.9) {
					t.Errorf("%s: %s has %.0f%% of %s", pkg, solver, 100*share, kind)
				}
			}
		}
	}
}

func TestAMemoryProfileSlowsNoOtherProfile(t *testing.T) {
	const goRate = 512 << 10
	dir := t.TempDir()
	binary := testBinary(t, "./bench/classic")
	for other, want := range map[string]int64{"-test.v": 256, "-test.cpuprofile=cpu": goRate, "-test.trace=trace": goRate, "-test.memprofilerate=99": 99} {
		run(t, dir, binary, "-test.run=^$", "-test.bench=Fire//size=100$/impl=slice", "-test.benchtime=1x", "-test.memprofile=mem.pprof", other)
		file, _ := os.ReadFile(filepath.Join(dir, "mem.pprof"))
		p, err := profile.ParseData(file)
		if err != nil {
			t.Fatal(err)
		}
		if p.Period != want {
			t.Errorf("with %s, the rate is %d, want %d", other, p.Period, want)
		}
	}
}

func TestAnUnknownSizeGetsTheSizesThatExist(t *testing.T) {
	output := run(t, root, "go", "test", "-run=^$", "-bench=Fire/dense/size=50", "./bench/classic")
	for _, want := range []string{"The sizes are 100, 316, 1000, 4000.", "-bench '^BenchmarkFire$/family=dense$/size=316$/impl=' ./bench/classic"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in\n%s", want, output)
		}
	}
}

// After exercise 2 the solver allocates less than checking it does.
func TestAnOutsideSolverLeadsItsMemoryProfile(t *testing.T) {
	testenv.Long(t)
	dir := t.TempDir()
	run(t, filepath.Join(root, "examples", "ownsolver"), "go", "test", "-run=^$", "-bench=Fire/dense/size=1000/impl=step2", "-benchtime=10x",
		"-memprofile=mem.pprof", "-outputdir="+dir, "-o="+dir, "./answers")
	file, _ := os.ReadFile(filepath.Join(dir, "mem.pprof"))
	p, err := profile.ParseData(file)
	if err != nil {
		t.Fatal(err)
	}
	if share := solversShare(p, "alloc_space"); !(share >= 0.8) {
		t.Errorf("the solver has %.0f%%", 100*share)
	}
}

func solversShare(p *profile.Profile, kind string) float64 {
	index, _ := p.SampleIndexByName(kind)
	var solver, total float64
	for _, sample := range p.Sample {
		var stack string
		for _, location := range sample.Location {
			for _, line := range location.Line {
				stack += fmt.Sprintln(line.Function.Name)
			}
		}
		total += float64(sample.Value[index])
		if strings.Contains(stack, "(*Solver).Escape") {
			solver += float64(sample.Value[index])
		}
	}
	return solver / total
}
