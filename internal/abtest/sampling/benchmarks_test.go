package sampling

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile"
)

// fakeBinary stands in for a test binary with one benchmark, and logs its runs. It is given its side and
// two expressions for the nanoseconds of an op: in its n-th ordinary run, and in a short run, where 0 fails.
const fakeBinary = `#!/usr/bin/env bash
side=%s
case "$*" in
*-test.v*) exit ;;
*-test.skip*) ops=${*##*benchtime=} ops=${ops##* } ops=${ops%%x} time=$((%[3]s)) bytes=999; echo -n $side >>short ;;
*) ops=1000000; echo -n $side >>ordinary; log=$(<ordinary); log=${log//[^$side]/}; n=${#log}; time=$((%[2]s)) bytes=0 ;;
esac
((time > 0)) && printf 'BenchmarkA\t%%d\t%%d ns/op\t%%d B/op\nPASS\n' $ops $time $bytes
`

type fakeCosts struct{ ordinary, short string }

// timeFakes returns the benchmark's rows, and the folder that has the logs.
func timeFakes(t *testing.T, old, new fakeCosts) (gate.Timed, string) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	flags, _ := testbin.ParseFlags(".", nil, nil)
	fake := func(side string, costs fakeCosts) []*testbin.Binary {
		script := filepath.Join(dir, side)
		os.WriteFile(script, fmt.Appendf(nil, fakeBinary, side, costs.ordinary, costs.short), 0o777)
		link := func(_ context.Context, layout int) (string, error) {
			path := fmt.Sprint(script, layout)
			return path, os.Link(script, path)
		}
		return []*testbin.Binary{{Package: "p", Dir: dir, Command: []string{script}, Flags: flags, Link: link}}
	}
	v := NewVersus(5, func(Status) {})
	suites, err := testbin.NewSuites(t.Context(), oldnew.Pair[[]*testbin.Binary]{Old: fake("O", old), New: fake("N", new)}, func(string, int, int) {})
	if err != nil {
		t.Fatal(err)
	}
	o, err := v.Benchmarks(t.Context(), testbin.Match(suites))
	if err != nil {
		t.Fatal(err)
	}
	return o.Timed[0], dir
}

func TestWhichRunsDecide(t *testing.T) {
	const noise = " + (n % 3 - 1) * 120"
	steady := fakeCosts{"1000", "1000"}
	for name, c := range map[string]struct {
		old, new fakeCosts
		want     string
	}{
		"a clear change":           {steady, fakeCosts{"2000" + noise, "1000"}, "worse, 6 ordinary"},
		"short runs that agree":    {steady, fakeCosts{"1000" + noise, "1010"}, "same, 12 short"},
		"a small change":           {steady, fakeCosts{"1080" + noise, "1080"}, "worse, 12 short"},
		"a late cost":              {steady, fakeCosts{"1130" + noise, "1000"}, "worse, 24 ordinary"},
		"a late cost in noise":     {steady, fakeCosts{"1200 + (n % 3 - 1) * 300", "1000"}, "undecided, 24 ordinary"},
		"a false alarm":            {steady, fakeCosts{"1000 + (n % 3 - 1) * 50", "1200"}, "same, 24 ordinary"},
		"another op when alone":    {fakeCosts{"1000", "100"}, fakeCosts{"1000 + (n % 3 - 1) * 50", "100"}, "same, 24 ordinary"},
		"a failure when alone":     {steady, fakeCosts{"1130" + noise, "0"}, "worse, 24 ordinary"},
		"noise that nothing mends": {steady, fakeCosts{"1000 + (n % 3 - 1) * 300", "0"}, "undecided, 24 ordinary"},
	} {
		timed, _ := timeFakes(t, c.old, c.new)
		if got := fmt.Sprintf("%s, %d %s", timed.Time.Verdict, timed.Layouts, timed.Runs); got != c.want {
			t.Errorf("%s: got %s, want %s; %+v", name, got, c.want, timed.Ratio)
		}
		if bytes := timed.Other(benchfile.Bytes); bytes.Unit == "" || bytes.New != 0 {
			t.Errorf("%s: B/op is not that of the ordinary runs: %+v", name, bytes)
		}
	}
}

func TestTheSidesAlternate(t *testing.T) {
	_, dir := timeFakes(t, fakeCosts{"1000", "1000"}, fakeCosts{"1000 + (n % 3 - 1) * 120", "1000"})
	if ordinary, _ := os.ReadFile(filepath.Join(dir, "ordinary")); string(ordinary) != "NOONNOONNOON" {
		t.Errorf("the ordinary runs were %s", ordinary)
	}
	short, _ := os.ReadFile(filepath.Join(dir, "short"))
	if rest := strings.NewReplacer("NOON", "", "ONNO", "").Replace(string(short)); rest != "" || len(short) < 4*checkpoints[0] {
		t.Errorf("the short runs were %s", short)
	}
}

func TestAShortRunIsNoLongerThanItMustBe(t *testing.T) {
	for _, c := range []struct{ nanoseconds, bytes, iters, want float64 }{
		{1000, 0, 1e6, 4000}, {1000, 1024, 1e6, 16384}, {1000, 8, 1e6, 50000}, {1000, 0, 100, 100}, {2e9, 0, 1, 1},
	} {
		b := &testbin.Benchmark{Result: benchfile.NewResult("A", int(c.iters))}
		benchfile.Add(b.Result, c.nanoseconds, "ns/op")
		benchfile.Add(b.Result, c.bytes, benchfile.Bytes)
		if got := shortOps(oldnew.Pair[*testbin.Benchmark]{Old: b, New: b}); math.Abs(float64(got)-c.want) > c.want/1000 {
			t.Errorf("%+v: got %d ops", c, got)
		}
	}
}

func TestLayoutIsToldFromNoise(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for slow, want := range map[float64]float64{1: 0, 1.4: 0.4} {
		var runs shortRuns
		for layout := range checkpoints[0] {
			cost := float64(layout%2) * math.Log(slow)
			runs.halves = append(runs.halves, halves{cost + 0.03*random.NormFloat64(), cost + 0.03*random.NormFloat64()})
		}
		if got := runs.layoutEffect(); math.Abs(got-want) > 0.1 {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
