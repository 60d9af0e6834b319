package text

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/testenv"
	"golang.org/x/perf/benchfmt"
)

func TestNumbers(t *testing.T) {
	for want, got := range map[string]string{
		"0": Number(0), "0.0629": Number(0.06294), "23.6": Number(23.64), "10.0": Number(9.999), "1,000": Number(999.7), "-": Number(math.NaN()),
		"1.50 ms": Amount(0.0015, "sec/op"), "1.00 MB": Amount(999_700, "peak-B"), "1,184": Amount(1184, "allocs/op"), "0.0%": Change(-0.0004), "+0.1%": Change(0.001), "-0.1%": Percent(-0.001),
		"2 µs": Amount(2e-6, "p99-sec"), "1,200": Amount(1200, "reqs-sec"), "1,300": Amount(1300, "hits_per_sec"), "5": Amount(5, "msec/op"),
		"4,695,235": Number(4695235), "10.1× slower": Factor(0.0988), "1,500× faster": Factor(1500),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPprofIsToldWhatToList(t *testing.T) {
	for function, want := range map[string]string{
		"impls/flat.(*Solver).Escape":      "Escape",
		"impls/generic.(*Queue[...]).Push": "Push",
		"impls/generic.search[...]":        "search",
		"impls/internal/tile.step.abi0":    "step",
	} {
		if got := listPattern(function); got != want {
			t.Errorf("%s: got %q", function, got)
		}
	}
}

func TestAnUndecidedRowIsNeverAPass(t *testing.T) {
	outcome := &gate.Outcome{Rows: []gate.Row{{Verdict: gate.Undecided}}}
	if text := Comparison(outcome, oldnew.Pair[string]{}, false); strings.Contains(text, "No regression") {
		t.Error(text)
	}
}

func TestALowerMedianRulesNothingOut(t *testing.T) {
	file := func(times ...int) *benchfile.File {
		f := new(benchfile.File)
		for _, time := range times {
			f.Results = append(f.Results, benchfile.NewResult("A", 1))
			benchfile.Add(f.Results[len(f.Results)-1], float64(time), "ns/op")
		}
		return f
	}
	outcome, err := gate.Files(file(100, 101, 102, 103, 104, 105), file(60, 70, 80, 90, 300, 400), 5)
	if err != nil || outcome.Tally().MayBeWorse != 1 {
		t.Errorf("got %+v, %v", outcome, err)
	}
}

// pairedOutcome judges benchmarks whose new times are the old times with some changes, in percent, taken in turn.
func pairedOutcome(layouts int, changesOf ...[]float64) *gate.Outcome {
	var all []gate.Samples
	for i, changes := range changesOf {
		sample := func(time, bytes float64) *benchfmt.Result {
			result := benchfile.NewResult(fmt.Sprint("B", i), 1)
			benchfile.Add(result, time, "ns/op")
			benchfile.Add(result, bytes, benchfile.Bytes)
			return result
		}
		var samples gate.Samples
		for layout := range layouts {
			change := changes[layout%len(changes)]
			samples.Results.Old = append(samples.Results.Old, sample(100, 1e6))
			samples.Results.New = append(samples.Results.New, sample(100+change, 1e6+float64(max(3-layouts, 0))*change*1e5))
		}
		all = append(all, samples)
	}
	return gate.Paired(all, oldnew.Pair[*benchfile.File]{Old: new(benchfile.File), New: new(benchfile.File)}, 5, 1)
}

func TestTheLastLineClaimsOnlyWhatWasTested(t *testing.T) {
	const noRegression = "No regression beyond 5%, with 95% confidence for all rows together"
	for want, outcome := range map[string]*gate.Outcome{
		noRegression:                                          pairedOutcome(8, []float64{1, -1}),
		noRegression + "; improvements: 2":                    pairedOutcome(8, []float64{-20, -21}, []float64{-9}),
		noRegression + "; no worse, and perhaps better: 1":    pairedOutcome(8, []float64{0, -6}),
		"No verdict on regressions beyond 5%; cannot tell: 1": pairedOutcome(8, []float64{0, 6}),
		// Both the time and B/op of each are undecided.
		"No verdict on regressions beyond 5%; cannot tell: 2": pairedOutcome(2, []float64{1, 2}, []float64{1, 2}),
		// The interval reaches below the threshold.
		"1 regression: worse with 95% confidence, by an estimate of over 5%": pairedOutcome(8, []float64{3, 12}),
	} {
		if got := Comparison(outcome, oldnew.Pair[string]{}, false); !strings.HasSuffix(got, "\n"+want+".\n") {
			t.Errorf("want %q to end\n%s", want, got)
		}
	}
}

func TestOnlyOneRungsGainIsCreditedToAnIdea(t *testing.T) {
	var got string
	for _, solvers := range []string{"unrolled singlepass", "ring singlepass", "singlepass rowfill", "singlepass auto"} {
		var text string
		for i, solver := range strings.Fields(solvers) {
			text += strings.Repeat(fmt.Sprintf("BenchmarkFire/family=maze/size=9/impl=%s 1 %d ns/op\n", solver, 200/(i+1)), 6)
		}
		got += solvers + ":\n  " + strings.Join(Findings(ladderOf(t, text)), "\n  ") + "\n"
	}
	testenv.Golden(t, "findings", got)
}

func TestNamesStayTextInMarkdown(t *testing.T) {
	if text := Comparison(&gate.Outcome{Remarks: gate.Remarks{OnlyNew: []string{"<b>|*x*"}}}, oldnew.Pair[string]{}, true); !strings.Contains(text, `&lt;b&gt;\|\*x\*`) {
		t.Error(text)
	}
}

func ladderOf(t *testing.T, text string) ladder.Selection {
	file, err := benchfile.Read(strings.NewReader(text), "results")
	if err != nil {
		t.Fatal(err)
	}
	return ladder.New(file)
}

func TestRunsOnDifferentCoresAreKeptApart(t *testing.T) {
	r := ladderOf(t, "BenchmarkFire/family=a/size=9/impl=list 1 5 ns/op\nBenchmarkFire/family=a/size=9/impl=list-2 1 3 ns/op\n")
	if len(r.Workloads) != 2 || len(r.On(r.Workloads[0]).Samples("list", benchfile.Time)) != 1 {
		t.Errorf("got %+v", r.Workloads)
	}
}

// run returns rounds in which each solver of the ladder takes the given time, with heavy-tailed noise and drift.
func run(random *rand.Rand, families, rounds int, noise float64, times ...float64) (text string) {
	for family := range families {
		for range rounds {
			drift := random.NormFloat64() / 5
			for i, time := range times {
				time *= 1e6 * math.Exp(drift+noise*random.NormFloat64()/math.Sqrt(random.ExpFloat64()+0.1))
				text += fmt.Sprintf("BenchmarkFire/family=f%d/size=9/impl=%s 1 %.0f ns/op\n", family, []string{"list", "slice", "reuse", "ring"}[i], time)
			}
		}
	}
	return text + "Noise floor: 1%\n"
}

func TestEqualSolversSeldomDifferAnywhereInATable(t *testing.T) {
	testenv.Long(t)
	const runs = 100
	random := rand.New(rand.NewPCG(1, 1))
	misleading := 0
	for range runs {
		if strings.Contains(Bench(ladderOf(t, run(random, 14, 6, 0.02, 1, 1, 1, 1))), "×") {
			misleading++
		}
	}
	if misleading > runs/20 {
		t.Errorf("%d of %d show a difference", misleading, runs)
	}
}

func TestATableSaysWhatItCannotKnow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, text := range map[string]string{
		"bench-layout": run(random, 1, 10, 0.002, 1.04, 1),
		"bench-noisy":  run(random, 1, 10, 0.1, 1, 1),
		"bench-few":    run(random, 1, 5, 0, 2, 1),
		"bench-clear":  run(random, 1, 10, 0, 2, 1),
	} {
		testenv.Golden(t, name, Bench(ladderOf(t, text)))
	}
}
