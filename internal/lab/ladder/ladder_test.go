package ladder

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/benchfile"
)

func read(t *testing.T, text string) Selection {
	file, err := benchfile.Read(strings.NewReader(text), "results")
	if err != nil {
		t.Fatal(err)
	}
	return New(file)
}

func TestFiguresOverRoundsAndWorkloads(t *testing.T) {
	r := read(t, `
BenchmarkFire/family=maze/size=10/impl=list 1 1e9 ns/op 1e6 ns/cell 10 allocs/op
BenchmarkFire/family=maze/size=10/impl=list 1 1e9 ns/op 1e6 ns/cell 10 allocs/op
BenchmarkFire/family=maze/size=10/impl=list 1 49e9 ns/op 49e6 ns/cell 70 allocs/op
BenchmarkFire/family=maze/size=10/impl=ring 1 1e9 ns/op
BenchmarkFire/family=rooms/size=10/impl=list 1 100e9 ns/op 0 allocs/op
BenchmarkFire/family=rooms/size=10/impl=list 1 100e9 ns/op 0 allocs/op
BenchmarkFire/family=rooms/size=10/impl=list 1 100e9 ns/op 0 allocs/op
BenchmarkFire/family=rooms/size=10/impl=ring 1 4e9 ns/op
`)
	maze := r.On(r.Workloads[0])
	for name, c := range map[string]struct{ got, want float64 }{
		"a time is the median of the rounds":           {maze.Median("list", benchfile.Time), 1},
		"so is a count":                                {maze.Median("list", benchfile.Allocs), 10},
		"times have a geometric mean over workloads":   {r.Median("list", benchfile.Time), 10},
		"counts, which may be 0, have an ordinary one": {r.Median("list", benchfile.Allocs), 5},
		"a speed-up is a ratio of geometric means":     {r.SpeedUp("ring", "list").Estimate, 5},
		"the grids in an op follow from the two times": {float64(r.GridsInAnOp(r.Workloads[0])), 10},
	} {
		if !(math.Abs(c.got-c.want) < 1e-9) {
			t.Errorf("%s: got %v, want %v", name, c.got, c.want)
		}
	}
}

func TestAParentComesFromTheFile(t *testing.T) {
	const runs = `
BenchmarkFire/family=maze/size=9/impl=list 1 5 ns/op
BenchmarkFire/family=maze/size=9/impl=ring 1 5 ns/op
BenchmarkFire/family=maze/size=9/impl=newcomer 1 5 ns/op
`
	for parents, want := range map[string][]string{
		"":                            {"", "list", "list"},
		"newcomer:ring":               {"", "list", "ring"},
		"newcomer:list,ring:newcomer": {"", "newcomer", "list"},
		"newcomer:ring,list:newcomer": {"", "list", "ring"}, // a circle
	} {
		var got []string
		for _, step := range read(t, "Bfslab settings: parents="+parents+runs).Steps(benchfile.Time) {
			got = append(got, step.Base)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", parents, got, want)
		}
	}
}
