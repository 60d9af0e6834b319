package bench

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/flat"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/worker"
)

func TestMain(m *testing.M) { gobench.Main(m, gobench.Ladder("./bench", "80ms")) }

func BenchmarkFire(b *testing.B) {
	gobench.Standard(b, grid.ProblemFire, worker.LabSolvers(), sideBranches...)
}
func BenchmarkDoors(b *testing.B) {
	gobench.Standard(b, grid.ProblemDoors, worker.LabSolvers(), sideBranches...)
}

// sideBranches are the solvers that only show a price.
var sideBranches = []string{"generic", "dynamic", "chanqueue", "hashset"}

func TestTwoCallsKeepTheUsualNames(t *testing.T) {
	if os.Getenv("BFSLAB_TWO_CALLS") != "" {
		testing.RunBenchmarks(regexp.MatchString, []testing.InternalBenchmark{{Name: "BenchmarkFire", F: func(b *testing.B) {
			Fire(b, "first", func() FireSolver { return new(flat.Solver) }, "auto")
			Fire(b, "second", func() FireSolver { return new(flat.Solver) }, "auto")
		}}})
		os.Exit(0)
	}
	t.Setenv("BFSLAB_TWO_CALLS", "1")
	output, _ := exec.Command(os.Args[0], "-test.run=TwoCalls", "-test.bench=Fire/open/size=19$", "-test.benchtime=1x", "-test.paniconexit0=false").CombinedOutput()
	got := regexp.MustCompile(`family=\S*[a-z]`).FindAllString(string(output), -1)
	if want := "family=open/size=19/impl="; !slices.Equal(got, []string{want + "auto", want + "first", want + "second"}) {
		t.Errorf("got %s", output)
	}
}

func TestAPatternThatMatchesNothingGetsOneThatDoes(t *testing.T) {
	run := func(pattern string) string {
		output, _ := exec.Command(os.Args[0], "-test.run=^$", "-test.bench="+pattern, "-test.benchtime=1x").CombinedOutput()
		return string(output)
	}
	hint := regexp.MustCompile(`-bench '(.*)'`).FindStringSubmatch(run("fire/ring/19"))
	if hint == nil {
		t.Fatal("there is no hint")
	}
	if output := run(hint[1]); !strings.Contains(output, "BenchmarkFire/family=dense/size=19/impl=ring") || strings.Contains(output, "No benchmark") {
		t.Errorf("%s gives\n%s", hint[1], output)
	}
}

func TestAProfileLeavesOutTheMakingOfGrids(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cpu.pprof")
	output, err := exec.Command(os.Args[0], "-test.run=^$", "-test.bench=^BenchmarkFire/maze/size=1000/impl=auto", "-test.benchtime=20x", "-test.cpuprofile="+path).CombinedOutput()
	file, _ := os.ReadFile(path)
	zipped, unread := gzip.NewReader(bytes.NewReader(file))
	if err != nil || unread != nil || !strings.Contains(string(output), "ns/cell") {
		t.Fatalf("%s%v, %v", output, err, unread)
	}
	// A profile names only the functions that it has samples of.
	if p, _ := io.ReadAll(zipped); bytes.Contains(p, []byte("gen.Series")) || !bytes.Contains(p, []byte("auto.(*Solver).Escape")) {
		t.Errorf("the profile is %q", p)
	}
}

func TestAProfiledBenchmarkGetsTheGridsThatItAsksFor(t *testing.T) {
	if os.Getenv("BFSLAB_SIDES") != "" {
		testing.RunBenchmarks(regexp.MatchString, []testing.InternalBenchmark{{Name: "BenchmarkSides", F: func(b *testing.B) {
			small := FireCases(b, "dense", 19)
			large := FireCases(b, "dense", 100)
			doors := DoorsCases(b, "dense-near", 30)
			fmt.Println("rows:", small[0].Grid.Rows(), large[0].Grid.Rows(), doors[0].Grid.Rows())
		}}})
		return
	}
	t.Setenv("BFSLAB_SIDES", "1")
	profile := "-test.cpuprofile=" + filepath.Join(t.TempDir(), "cpu.pprof")
	output, _ := exec.Command(os.Args[0], "-test.run=AsksFor", "-test.bench=Sides", "-test.benchtime=1x", profile).CombinedOutput()
	if !strings.Contains(string(output), "rows: 19 100 30\n") {
		t.Errorf("got %s", output)
	}
}

func TestEverySampleRunsAtItsOwnGOMAXPROCS(t *testing.T) {
	if os.Getenv("BFSLAB_PROCS") != "" {
		testing.RunBenchmarks(regexp.MatchString, []testing.InternalBenchmark{{Name: "BenchmarkProcs", F: func(b *testing.B) {
			for _, name := range []string{"first", "second"} {
				b.Run(name, func(b *testing.B) {
					FireCases(b, "open", 9)
					for b.Loop() {
					}
					b.ReportMetric(float64(runtime.GOMAXPROCS(0)), "procs")
				})
			}
		}}})
		os.Exit(0)
	}
	t.Setenv("BFSLAB_PROCS", "1")
	output, _ := exec.Command(os.Args[0], "-test.run=GOMAXPROCS", "-test.bench=Procs", "-test.cpu=1,3", "-test.benchtime=1x").CombinedOutput()
	if got := regexp.MustCompile(`\d\.000 procs`).FindAllString(string(output), -1); strings.ReplaceAll(strings.Join(got, ""), ".000 procs", "") != "1313" {
		t.Errorf("got %s", output)
	}
}

func TestTheSlowBenchmarksRunOnlyByName(t *testing.T) {
	for pattern, want := range map[string]bool{"./problem=fire/walledin/size=33$": false, "Awkward/problem=fire/walledin/size=33$": true} {
		output, _ := exec.Command(os.Args[0], "-test.run=^$", "-test.bench="+pattern, "-test.benchtime=1x").CombinedOutput()
		if bytes.Contains(output, []byte("speedup")) != want {
			t.Errorf("%s gives\n%s", pattern, output)
		}
	}
}
