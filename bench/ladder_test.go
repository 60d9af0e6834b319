package bench

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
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
