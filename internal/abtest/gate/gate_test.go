package gate

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/benchfile"
)

func run(t *testing.T, old, new string) (*Outcome, error) {
	var files []*benchfile.File
	for _, text := range []string{old, new} {
		f, err := benchfile.Read(strings.NewReader(text), "file")
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, f)
	}
	o, err := Files(files[0], files[1], 5)
	if err == nil && o.Regressions == 0 {
		err = refusal(o)
	}
	return o, err
}

func refusal(o *Outcome) error {
	if o.Refusals == nil {
		return nil
	}
	return errors.New(strings.Join(o.Refusals, "; "))
}

// synthetic is 100 benchmarks with 10 samples each and 6% noise. The first is
// slower by the given factor.
func synthetic(random *rand.Rand, factor float64) string {
	var text strings.Builder
	for round := range 10 {
		fmt.Fprintf(&text, "round: %d\ndate: %d\n", round, random.Int())
		for i := range 100 {
			ns := 1000 * float64(i+1) * (1 + 0.06*random.NormFloat64())
			if i == 0 {
				ns *= factor
			}
			fmt.Fprintf(&text, "BenchmarkB%d-2 100 %.1f ns/op %.2f MB/s 0 allocs/op\n", i, ns, 1e9/ns)
		}
	}
	return text.String()
}

func TestFalseAlarmsAndPower(t *testing.T) {
	const trials = 60
	random := rand.New(rand.NewPCG(1, 1))
	alarms := 0
	for trial := range trials {
		base := synthetic(random, 1)
		o, err := run(t, base, synthetic(random, 1))
		if err != nil || o.Comparisons != 100 {
			t.Fatalf("%d comparisons, %v", o.Comparisons, err)
		}
		alarms += min(o.Regressions, 1)
		if trial < 20 {
			if o, _ = run(t, base, synthetic(random, 1.4)); o.Rows[0].Verdict != Worse {
				t.Errorf("missed a slowdown: %+v", o.Rows[0])
			}
		}
	}
	if alarms > trials/20 {
		t.Errorf("%d false alarms in %d", alarms, trials)
	}
}

// samples returns n lines whose values rise from first by a thousandth each.
func samples(n int, name string, first float64, unit string) (text string) {
	for i := range n {
		text += fmt.Sprintf("Benchmark%s 1 %g %s\n", name, first*(1+float64(i)/1000), unit)
	}
	return text
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		header, unit string
		old, new     float64
		want         Verdict
	}{
		{"", "ns/op", 100, 110, Worse}, {"", "ns/op", 100, 104, Same}, {"", "ns/op", 100, 105, Same}, {"", "ns/op", 100, 90, Better},
		{"", "MB/s", 100, 90, Worse}, {"", "req/s", 100, 110, Better}, {"", "req/min", 100, 50, Worse}, {"", "retained-B", 1e5, 2e5, Worse}, {"", "retained-B", 400, 800, Same}, {"", "p99-ns", 1, 2, Worse},
		{"", "allocs/op", 0, 0, Same}, {"", "allocs/op", 0, 1, Worse}, {"", "allocs/op", 1, 0, Better}, {"", "ns/cell", 0, 1, Worse},
		{"", "MB/s/core", 1, 2, Better}, {"", "p99_µs", 1, 2, Worse}, {"", "latency(ms)", 1, 2, Worse}, {"", "reqs_per_sec", 2, 1, Worse}, {"", "qps", 2, 1, Worse},
		{"", "errors/s", 1, 2, Worse}, {"", "gc-ms/s", 1, 2, Worse}, {"", "L1-misses/cell", 1, 2, Worse}, {"", "min-score", 1, 2, Changed},
		{"", "OpsPerSec", 2, 1, Worse}, {"", "timeouts/s", 1, 2, Worse}, {"", "B/cycle", 1, 2, Changed}, {"", "instructions/cycle", 1, 2, Changed},
		{"", "hits/op", 2, 1, Changed}, {"", "retries/s", 1, 2, Changed}, {"", "dropped-requests/s", 1, 2, Changed}, {"", "reqs-sec", 2, 1, Changed},
		{"", "saved-bytes", 2, 1, Changed}, {"", "instructions/cell", 1, 2, Worse}, {"", "B/op", 1, 2, Worse}, {"", "cycles/byte", 1, 2, Worse},
		{"", "score", 100, 50, Changed}, {"Unit score better=higher\n", "score", 100, 50, Worse}, {"Unit hits/op better=higher\n", "hits/op", 1, 2, Better},
	} {
		o, err := run(t, c.header+samples(8, "A", c.old, c.unit), samples(8, "A", c.new, c.unit))
		if err != nil || o.Rows[0].Verdict != c.want {
			t.Errorf("%+v: got %+v, %v", c, o, err)
		}
	}
}

func TestWhatCannotBeDecided(t *testing.T) {
	for want, files := range map[string][2]string{
		"no benchmark in common":               {samples(8, "A", 1, "ns/op"), samples(8, "B", 1, "ns/op")},
		"needs at least 4":                     {samples(3, "A", 1, "ns/op"), samples(3, "A", 9, "ns/op")},
		"has 60 and 1":                         {samples(60, "A", 1, "ns/op"), samples(1, "A", 10, "ns/op")},
		"cut off":                              {samples(8, "A", 1, "ns/op") + samples(8, "B", 1, "ns/op") + "PASS\n", samples(8, "A", 1, "ns/op")},
		"configuration lines":                  {"db: a\n" + samples(8, "A", 1, "ns/op") + "db: b\n" + samples(8, "A", 1, "ns/op"), "db: a\n" + samples(8, "A", 1, "ns/op") + "db: c\n" + samples(8, "A", 2, "ns/op")},
		"lost the unit sec/op and gained B/op": {samples(8, "A", 1, "ns/op"), samples(8, "A", 1, "B/op")},
		"B has lost the unit":                  {samples(8, "A", 1, "ns/op") + samples(8, "B", 1, "ns/op"), samples(8, "A", 1, "ns/op") + samples(8, "B", 1, "B/op")},
		"no PASS at its end":                   {samples(12, "A", 1, "ns/op") + "PASS\n", samples(8, "A", 1, "ns/op")},
		"line 1: the run that starts here":     {"goos: a\n" + samples(4, "A", 1, "ns/op") + "goos: a\n" + samples(4, "A", 1, "ns/op") + "PASS\n", samples(8, "A", 1, "ns/op")},
		"was interrupted":                      {samples(8, "A", 1, "ns/op"), samples(8, "A", 1, "ns/op") + "Noise floor: 1%\nInterrupted: after 8 of 10 rounds\n"},
		"in several packages":                  {"pkg: a\n" + samples(8, "A", 1, "ns/op") + "pkg: b\n" + samples(8, "A", 1, "ns/op"), samples(16, "A", 1, "ns/op")},
		"lie far apart": {
			strings.Repeat(samples(1, "A", 10, "ns/op")+samples(1, "A", 900, "ns/op"), 8),
			samples(6, "A", 15, "ns/op") + samples(6, "A", 900, "ns/op"),
		},
		"twice the samples of B": {
			samples(8, "A", 1, "ns/op") + samples(8, "B", 1, "ns/op") + samples(8, "A", 1, "ns/op"),
			samples(8, "A", 1, "ns/op") + samples(8, "B", 1, "ns/op") + samples(8, "A", 1.08, "ns/op"),
		},
		"has 2 and 2": {strings.Repeat("BenchmarkA 1 5 p99_µs\n", 2), strings.Repeat("BenchmarkA 1 9 p99_µs\n", 2)},
		"has 1 and 1": {samples(1, "A", 1, "ns/op"), samples(1, "A", 1, "ns/op")},
	} {
		if _, err := run(t, files[0], files[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	exact := "Unit text-B assume=exact\n"
	if o, err := run(t, exact+samples(1, "A", 10, "text-B"), exact+samples(1, "A", 20, "text-B")); err != nil || o.Regressions != 1 {
		t.Errorf("one sample of an exact unit: %+v, %v", o, err)
	}
}

func TestDoubtAboutANameNeverHidesAFinding(t *testing.T) {
	spell := func(ns float64) string { return samples(5, "A", ns, "ns/op") + samples(5, "A", 2*ns, "ns/op") }
	if _, err := run(t, "pkg: a\n"+spell(10), "pkg: a\n"+spell(10)); err != nil {
		t.Errorf("with pkg lines: %v", err)
	}
	if o, err := run(t, spell(10), spell(100)); err != nil || o.Regressions != 1 || len(o.Refusals) != 1 {
		t.Errorf("without: %+v, %v", o, err)
	}
}

func TestAUnitThatIsOnlyLostOrOnlyGainedIsListed(t *testing.T) {
	few := samples(8, "A", 10, "ns/op")
	more := samples(8, "A", 10, "ns/op 5 B/op")
	for _, files := range [][2]string{{few, more}, {more, few}} {
		if o, err := run(t, files[0], files[1]); err != nil || !slices.Equal(slices.Concat(o.OnlyOld, o.OnlyNew), []string{"A in B/op"}) {
			t.Errorf("%+v, %v", o, err)
		}
	}
}

// In a run of one op, about every other sample has 16 bytes of the runtime's, and a few have a thread's 5,320.
func TestTheRuntimesOwnAllocationsAreNoRegression(t *testing.T) {
	type sample struct{ bytes, allocs int }
	for name, c := range map[string]struct {
		ops         int
		old, new    [2]sample // the first of ten samples, and the others
		regressions int
	}{
		"16 bytes":            {1, [2]sample{{16, 1}, {0, 0}}, [2]sample{{0, 0}, {16, 1}}, 0},
		"a thread":            {1, [2]sample{{64, 2}, {64, 2}}, [2]sample{{64, 2}, {5384, 9}}, 0},
		"over few ops":        {10, [2]sample{{0, 0}, {0, 0}}, [2]sample{{8, 0}, {8, 0}}, 0},
		"over many ops":       {1e6, [2]sample{{0, 0}, {0, 0}}, [2]sample{{8, 0}, {8, 0}}, 1},
		"in every sample":     {1, [2]sample{{16, 1}, {0, 0}}, [2]sample{{32, 2}, {16, 1}}, 2},
		"a larger allocation": {1, [2]sample{{64, 1}, {64, 1}}, [2]sample{{128, 1}, {128, 1}}, 1},
		"more than a thread":  {1, [2]sample{{0, 0}, {0, 0}}, [2]sample{{0, 0}, {64000, 50}}, 2},
	} {
		file := func(samples [2]sample) string {
			const line = "BenchmarkA %d 100 ns/op %d B/op %d allocs/op\n"
			first := fmt.Sprintf(line, c.ops, samples[0].bytes, samples[0].allocs)
			return first + strings.Repeat(fmt.Sprintf(line, c.ops, samples[1].bytes, samples[1].allocs), 9)
		}
		o, err := run(t, file(c.old), file(c.new))
		if err != nil || o.Regressions != c.regressions {
			t.Errorf("%s: got %+v, %v", name, o, err)
		}
	}
}

// The first pair of each kind is two real counts of the same code.
func TestSimulatedMissesMayMoveWithTheHeap(t *testing.T) {
	for _, c := range []struct {
		per                    string
		instructions, old, new float64
		regressions            int
	}{
		{"cell", 373.1, 3.31783, 3.35328, 0},
		{"cell", 373.1, 3.31783, 3.6, 1},
		{"op", 309379, 4.00586, 4.64198, 0},
		{"op", 309379, 4.00586, 200, 1},
	} {
		file := func(misses float64) *benchfile.File {
			text := fmt.Sprintf("Unit instructions/%s assume=exact\nUnit branch-misses/%[1]s assume=exact\n"+
				"BenchmarkA 1 %v instructions/%[1]s %[3]v branch-misses/%[1]s\n", c.per, c.instructions, misses)
			f, err := benchfile.Read(strings.NewReader(text), "file")
			if err != nil {
				t.Fatal(err)
			}
			return f
		}
		o, err := Files(file(c.old), file(c.new), 0.5)
		if err != nil || o.Refusals != nil || o.Regressions != c.regressions {
			t.Errorf("%+v: got %+v, %v", c, o, err)
		}
	}
}

func TestNamesAndConfiguration(t *testing.T) {
	for _, key := range []string{"pkg", "dataset"} {
		file := func(cpu, extra string, second float64) string {
			return "cpu: " + cpu + "\n" + key + ": a\n" + samples(8, "A", 1000, "ns/op") + key + ": b\n" + samples(8, "A", second, "ns/op") + samples(8, extra, 1, "ns/op")
		}
		o, err := run(t, file("one", "Gone", 10), file("two", "<b>|*x*", 20))
		if err != nil || o.Regressions != 1 || o.Rows[1].Name != "A "+key+"=b" || !slices.Equal(o.OnlyOld, []string{"Gone " + key + "=b"}) {
			t.Fatalf("%+v, %v", o, err)
		}
		if !strings.Contains(strings.Join(o.Warnings, ""), "differ in cpu") {
			t.Error(o.Warnings)
		}
	}
}

func TestWhichKeysNameABenchmark(t *testing.T) {
	with := func(setting string, n int, ns float64) string { return setting + "\n" + samples(n, "A", ns, "ns/op") }
	var counted [2]string
	for i := range 5 {
		counted[0] += with(fmt.Sprint("iteration: ", i), 2, 100)
		counted[1] += with(fmt.Sprint("iteration: ", i), 2, 150)
	}
	for want, files := range map[string][2]string{
		"A db=pg": {with("db: pg", 8, 100) + with("db: my", 8, 900), with("db: pg", 8, 150) + with("db: my", 8, 900) + with("db: lite", 8, 1)},
		"A":       counted,
	} {
		if o, err := run(t, files[0], files[1]); err != nil || o.Rows[0].Name != want || o.Rows[0].Verdict != Worse {
			t.Errorf("want %s worse, got %+v, %v", want, o, err)
		}
	}
}

func TestExtremeValuesStayNumbers(t *testing.T) {
	for _, c := range [][2]float64{{1.7e308, 1.7e308}, {-1.7e308, 1.7e308}, {1e-300, 1.7e308}} {
		o, err := run(t, samples(8, "A", c[0], "B/op"), samples(8, "A", c[1], "B/op"))
		if _, bad := json.Marshal(o); err != nil || bad != nil || (o.Regressions == 1) != (c[0] < c[1]) {
			t.Errorf("%v: %+v, %v, %v", c, o, err, bad)
		}
	}
}

// The time for ten times the rounds should be little over ten times as long.
func BenchmarkRounds(b *testing.B) {
	for _, rounds := range []int{1000, 10_000} {
		var text strings.Builder
		for i := range rounds {
			fmt.Fprintf(&text, "BenchmarkA 1 %d ns/op %[1]d ns/cell\n", 1000+i*7919%rounds)
		}
		f, _ := benchfile.Read(strings.NewReader(text.String()), "file")
		b.Run(fmt.Sprint("rounds=", rounds), func(b *testing.B) {
			for b.Loop() {
				Files(f, f, 5)
			}
		})
	}
}

// compareCase compares NAME.old with NAME.new, and returns the exit status that bfslab compare gives that.
func compareCase(t *testing.T, name string) (status string, o *Outcome, err error) {
	var files []*benchfile.File
	for _, side := range []string{".old", ".new"} {
		text, err := os.ReadFile("testdata/" + name + side)
		if err != nil {
			t.Fatal(err)
		}
		file, err := benchfile.Read(bytes.NewReader(text), name+side)
		if err != nil {
			return "2", nil, err
		}
		files = append(files, file)
	}
	o, err = Files(files[0], files[1], 5)
	switch {
	case err != nil:
		return "2", nil, err
	case o.Regressions > 0:
		return "1", o, nil
	case o.Refusals != nil:
		return "2", o, refusal(o)
	}
	return "0", o, nil
}

// The first line of NAME.expect lists the right exit statuses, and the second says why.
func TestEveryCaseGetsItsStatus(t *testing.T) {
	// What is found where that is not one regression, or none: their number, or part of the cause of a refusal.
	details := map[string]string{
		"allocs-five-samples": "2", "units-of-ones-own": "2", "allocs-on-the-edge": "0",
		"crash-inside-a-line": "the run failed", "five-samples": "-count 6", "doubled-in-noise": "too noisy",
		"killed-in-the-second-package": "cut off", "interrupted-versus": "was interrupted", "skipped-in-the-new-run": "skipped",
		"one-name-in-two-packages": "more than one benchmark", "one-name-at-two-cpus": "Fill/depth-4 may stand for more than one",
		"copied-from-markdown": `gained allocs/op\`,
	}
	paths, _ := filepath.Glob("testdata/*.expect")
	outcomes := map[string]*Outcome{}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".expect")
		expected, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		statuses, why, _ := strings.Cut(string(expected), "\n")
		status, o, err := compareCase(t, name)
		outcomes[name] = o
		if !slices.Contains(strings.Fields(statuses), status) {
			t.Fatalf("%s: exit status %s, %v; want %s. %s", name, status, err, statuses, why)
		}
		if err != nil && (len(details[name]) < 2 || !strings.Contains(err.Error(), details[name])) {
			t.Errorf("%s: got %v, want %q", name, err, details[name])
		}
		if want := cmp.Or(details[name], status); err == nil && fmt.Sprint(o.Regressions) != want {
			t.Errorf("%s: %d regressions, want %s", name, o.Regressions, want)
		}
	}
	if p := outcomes["ties-and-unequal-counts"].Rows[0].P; math.Abs(p-0.154) > 0.0005 {
		t.Errorf("p = %v with ties", p)
	}
	if row := outcomes["too-noisy-to-say"].Rows[0]; row.Verdict != Undecided || outcomes["logged-signal"].Rows[0].Verdict != Same {
		t.Errorf("a rise in noise: %+v", row)
	}
	if len(outcomes["five-samples"].Rows) != 8 || outcomes["rate-a-core-improves"].Rows[1].Verdict != Better || len(outcomes["module-renamed"].Warnings) != 1 {
		t.Error("want the rows of too few samples, a better rate, and a warning of the new name")
	}
}

func TestACutOffFractionIsNoChange(t *testing.T) {
	for _, c := range []struct {
		old, new string
		want     Verdict
	}{
		{"6666666667", "7777777776", Same},
		{"6666666667", "7777777777", Undecided},
		{"6666666666", "7777777776", Undecided},
		{"6666666666", "7777777777", Worse},
		{"6666666667", "8888888887", Worse},
	} {
		for _, unit := range []string{benchfile.Allocs, benchfile.Bytes} {
			file := func(digits string) (text string) {
				for _, digit := range digits {
					text += fmt.Sprintf("BenchmarkA 1000000 %c %s\n", digit, unit)
				}
				return text
			}
			if o, err := run(t, file(c.old), file(c.new)); err != nil || o.Rows[0].Verdict != c.want {
				t.Errorf("%+v in %s: got %+v, %v", c, unit, o, err)
			}
		}
	}
}

func TestOneNameForTwoBenchmarksOfAPackage(t *testing.T) {
	const pkg = "pkg: a\n"
	a := samples(8, "A", 100, "ns/op")
	b := samples(8, "B", 100, "ns/op")
	slowA := samples(8, "A", 9000, "ns/op")
	for name, c := range map[string]struct {
		old, new  string
		isRefused bool
	}{
		"twice in one run":   {pkg + a + b + a, pkg + a + b + a, true},
		"in a second run":    {pkg + a + b + pkg + a, pkg + a + b + pkg + a, false},
		"sampled further":    {pkg + "Bfslab settings: gogc=100\n" + a + b + a, pkg + "Bfslab settings: gogc=100\n" + a + b + a, false},
		"with no other name": {pkg + a + slowA, pkg + samples(8, "A", 150, "ns/op") + slowA, true},
	} {
		if _, err := run(t, c.old, c.new); (err != nil) != c.isRefused {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAHeaderAtTheEndIsDoubtedOnlyWhereResultsAreMissing(t *testing.T) {
	const header = "goos: linux\n"
	first := header + samples(8, "A", 100, "ns/op") + "PASS\n"
	second := header + samples(8, "B", 100, "ns/op") + "PASS\n"
	if _, err := run(t, first+header, first+header); err != nil {
		t.Errorf("a script's notes: %v", err)
	}
	if _, err := run(t, first+second, first+header); err == nil {
		t.Error("a file that was cut after a header passes")
	}
}

func TestJitterIsNoComparison(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	files := [2]string{}
	for i := range 20 {
		files[i%2] += fmt.Sprintf("BenchmarkA 1 %d ns/op %d retained-B %d B/op\n", 1000+random.IntN(200), 400+16*random.IntN(3), 100_000+random.IntN(9))
	}
	if o, err := run(t, files[0], files[1]); err != nil || o.Comparisons != 1 {
		t.Errorf("%+v, %v", o, err)
	}
}

func TestEverySettingThatDiffersGetsAWarning(t *testing.T) {
	const secondFormat = "go: go1.26.0\ncommit: a\ngogc: 100\ngomemlimit: off\ngcflags: all=-B -l\n"
	const thirdFormat = `Bfslab settings: commit=b go=go1.26.8 gogc=100 race=true gcflags="all=-B -l"` + "\n"
	o, err := run(t, secondFormat+samples(8, "A", 1, "ns/op"), thirdFormat+samples(8, "A", 1, "ns/op"))
	if err != nil || len(o.Warnings) != 2 || !strings.Contains(o.Warnings[0], "go (go1.26.0, then go1.26.8)") || !strings.Contains(o.Warnings[1], "race (false, then true)") {
		t.Errorf("%+v, %v", o, err)
	}
}

func TestCountsWithoutInstructionsAreNoPass(t *testing.T) {
	result := benchfile.NewResult("A", 1)
	benchfile.Add(result, 5, "branches/op")
	file := new(benchfile.File)
	file.Results = append(file.Results, result)
	if o := Counts(file, file, 1); o.Refusals == nil {
		t.Errorf("got %+v", o)
	}
}

func TestASkipThatGoTestNamesIsNoPass(t *testing.T) {
	kept := samples(8, "A", 1000, "ns/op")
	old := kept + samples(8, "B/small-2", 1000, "ns/op") + "--- SKIP: BenchmarkSlow\n"
	for skipped, isPass := range map[string]bool{"BenchmarkB/small": false, "BenchmarkB": false, "BenchmarkSlow": true, "TestB (0.00s)": true} {
		skipping := kept + "--- SKIP: " + skipped + "\n"
		for _, files := range [][2]string{{old, skipping}, {skipping, old}} {
			o, err := run(t, files[0], files[1])
			isListed := len(o.OnlyOld)+len(o.OnlyNew) > 0
			if (err == nil) != isPass || isListed != isPass {
				t.Errorf("%s: %+v, %v", skipped, o, err)
			}
		}
	}
}

func TestACountIsJudgedAgainstItsSpread(t *testing.T) {
	for _, c := range []struct {
		old, new  []float64
		want      Verdict
		isRefused bool
	}{
		{[]float64{1000}, []float64{1009}, Same, false},
		{[]float64{1000, 1001, 1000}, []float64{1020, 1021, 1020}, Worse, false},
		{[]float64{1000, 1100, 1000, 1050, 1000, 1020}, []float64{1170, 1120, 1150, 1030, 1100, 1090}, Undecided, true},
		{[]float64{1000, 1100, 1000, 1050, 1000, 1020}, []float64{1170, 1000, 1150, 1000, 1010, 1090}, Undecided, false},
		{[]float64{1000, 1100, 1000, 1050, 1000, 1020}, []float64{1270, 1220, 1250, 1110, 1200, 1190}, Worse, false},
	} {
		old := new(benchfile.File)
		new := new(benchfile.File)
		for taken := range c.old {
			old.Results = append(old.Results, benchfile.NewResult("A", 1))
			new.Results = append(new.Results, benchfile.NewResult("A", 1))
			benchfile.Add(old.Results[taken], c.old[taken], "instructions/op")
			benchfile.Add(new.Results[taken], c.new[taken], "instructions/op")
		}
		o := Counts(old, new, 1)
		if got := o.Rows[0].Verdict; got != c.want || (o.Refusals != nil) != c.isRefused {
			t.Errorf("%v to %v: %s", c.old, c.new, got)
		}
	}
}
