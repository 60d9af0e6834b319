package project

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/reference/effort"
	"github.com/google/pprof/profile"
)

func testBinary(t *testing.T, pkg string, flags ...string) string {
	path := filepath.Join(t.TempDir(), "bench.test.exe")
	run(t, root, "go", append(append([]string{"test", "-c", "-o", path}, flags...), pkg)...)
	return path
}

func TestBenchstatComparesAnyTwoOfOurFiles(t *testing.T) {
	effort.Long(t)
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

func TestTheSolverLeadsAMemoryProfile(t *testing.T) {
	effort.Long(t)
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
