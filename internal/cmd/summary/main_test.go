package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/testenv"
)

// ladderRun has eight rounds of some solvers. Most take the same time.
func ladderRun(solvers []string) (text string) {
	times := map[string]float64{"list": 900, "slice": 200, "hashset": 3100, "auto": 10}
	for round := range 8 {
		for _, problem := range []string{"Fire", "Doors"} {
			for i, solver := range solvers {
				time := cmp.Or(times[solver], 100) * (1 + float64((round*7+i*3)%5)/500)
				text += fmt.Sprintf("Benchmark%s/family=dense/size=316/impl=%s 1 %f ns/op %f ns/cell %.0f allocs/op\n", problem, solver, time, time/10, 1000*times[solver])
			}
		}
	}
	return text
}

func TestTheLadderConcludes(t *testing.T) {
	run := ladderRun([]string{"list", "slice", "reuse", "ring", "hashset", "singlepass", "auto"})
	testenv.Golden(t, "ladder", summary(ladderOf(t, run)))
}

func TestTheWholeLadderFitsATerminal(t *testing.T) {
	promised, _ := os.ReadFile("../../../api.txt")
	var solvers []string
	for _, info := range impls.List() {
		if bytes.Contains(promised, []byte("\nimpls/"+info.Name+": ")) {
			solvers = append(solvers, info.Name)
		}
	}
	for line := range strings.Lines(summary(ladderOf(t, ladderRun(solvers)))) {
		if len([]rune(line)) > 101 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func ladderOf(t *testing.T, text string) ladder.Selection {
	file, err := benchfile.Read(strings.NewReader(text), "results")
	if err != nil {
		t.Fatal(err)
	}
	return ladder.New(file)
}

// classicRun has a newcomer that loses Fire and wins Doors. In every other round the machine is slower by a factor.
func classicRun(slowSpell float64) (text string) {
	solvers := []string{"list", "ring", "bitset", "newcomer"}
	milliseconds := map[string][]float64{"Fire": {120, 40, 40, 64}, "Doors": {240, 60, 80, 30}}
	for round := range 6 {
		for p, problem := range []string{"Fire", "Doors"} {
			for i, solver := range solvers {
				ms := milliseconds[problem][i] * []float64{1, slowSpell}[round%2]
				text += fmt.Sprintf("Benchmark%s/family=dense/size=1000/impl=%s 1 %g ns/op %g ns/cell %d allocs/op %d peak-B\n",
					problem, solver, ms*1e6, ms/4, 9000-i+2000*p, 500+i+100*p)
			}
		}
	}
	return text
}

func TestEachProblemHasItsRowsAndItsWinner(t *testing.T) {
	testenv.Golden(t, "classic", classicSummary(ladderOf(t, classicRun(1)), "BENCHSTAT\n"))
}

func TestANoisyRunNamesTheCommandThatSettlesIt(t *testing.T) {
	testenv.Golden(t, "noisy", classicSummary(ladderOf(t, classicRun(1.17)), ""))
}

// Round by round, ring is mostly 4 times as fast as list. Their medians are 100 and 26 ms.
func TestASpeedUpIsTheRatioOfTheTimesBesideIt(t *testing.T) {
	text := ""
	for _, times := range [][2]int{{80, 20}, {80, 20}, {100, 26}, {100, 26}, {100, 26}, {120, 30}, {120, 30}} {
		const line = "BenchmarkFire/family=dense/size=1000/impl=%s 1 %de6 ns/op\n"
		text += fmt.Sprintf(line+line, "list", times[0], "ring", times[1])
	}
	testenv.Golden(t, "medians", classicSummary(ladderOf(t, text), ""))
}

func TestTheServiceSummary(t *testing.T) {
	const load = " 1 %d ns/op %d cpu-ns/op %d p50-ns %d p99-ns %d peak-B %d allocs/op\n"
	round := ""
	for _, size := range []int{100, 1000} {
		for i, solver := range []string{"slice", "stamps"} {
			round += fmt.Sprintf("BenchmarkShortDoors/family=dense-near/size=%d/impl=%s-2 1 %d ns/op\n", size, solver, 50_000+(1-i)*size*40)
			round += fmt.Sprintf("BenchmarkShortFire/family=dense-exit/size=%d/impl=%s-2 1 %d ns/op\n", size, solver, 90_000+i*size*70)
		}
	}
	for i, name := range []string{
		"Load/family=dense-exit/size=1000/live=0MB/impl=slice", "Load/family=dense-exit/size=1000/live=0MB/impl=stamps",
		"Load/family=dense-exit/size=1000/live=256MB/impl=slice", "Load/family=dense-exit/size=1000/live=256MB/impl=stamps",
		"Owner/family=dense-exit/size=1000/live=256MB/owner=search/impl=stamps", "Owner/family=dense-exit/size=1000/live=256MB/owner=pool/impl=stamps",
	} {
		round += fmt.Sprintf("Benchmark"+name+"-2"+load, 10+i, 20+i, 30+i, 49-i, 50+i, 1-i%2)
	}
	testenv.Golden(t, "service", serviceSummary(ladderOf(t, strings.Repeat(round, 6))))
}
