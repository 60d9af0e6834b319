package bench

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/flat"
	"github.com/bfslab/bfslab/internal/measure/gobench"
)

func TestMain(m *testing.M) { gobench.Main(m) }

func BenchmarkFire(b *testing.B)  { gobench.Ladder(b, grid.ProblemFire) }
func BenchmarkDoors(b *testing.B) { gobench.Ladder(b, grid.ProblemDoors) }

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
