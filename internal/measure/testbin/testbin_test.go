package testbin

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/results"
)

func TestFlagsAreTakenAsGoTestTakesThem(t *testing.T) {
	for _, c := range []struct{ goFlags, args, want string }{
		{"", "-short -rows 3 --cpu 1,2 -test.skip=A=B -v=false", "-test.short=true -test.cpu=1,2 -test.skip=A=B -test.v=false -rows 3"},
		{"-mod=mod -benchtime=5x -count=1 -bench=X", "-benchtime 2s", "-test.benchtime=5x -test.count=1 -test.benchtime=2s"},
		{"", "-args -short x", "-short x"},
		{"", "-count 6", "-count=6 cannot be honoured"},
		{"-cpuprofile=p", "", "-cpuprofile cannot be honoured"},
		{"", "-bench X", "-bench cannot be honoured"},
		{"", "-tags x", "-tags is a build flag"},
		{"", "-short ./...", `"./..." is no test flag`},
		{"", "-skip", "-skip needs a value"},
		{"", "-timeout 5", "-timeout: "},
	} {
		flags, err := ParseFlags(".", strings.Fields(c.goFlags), strings.Fields(c.args))
		got := strings.Join(append(flags.known[4:], flags.others...), " ")
		if err == nil && got != c.want || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestASuffixIsToldFromAName(t *testing.T) {
	for _, c := range []struct{ cpu, printed, want string }{
		{"", "A/size-10-2", "A/size-10 A/size-10 2"},
		{"", "A-4", "A-4 A 4"}, // TestMain has set GOMAXPROCS
		{"1", "A/size-10", "A/size-10 A/size-10 1"},
		{"1,4", "A/size-10", "A/size-10 A/size-10 1"},
		{"1,4", "A/size-10-4", "A/size-10-4 A/size-10 4"},
	} {
		binary := &Binary{Env: []string{"GOMAXPROCS=2"}, Flags: Flags{known: []string{"-test.cpu=" + c.cpu}}}
		b := binary.newBenchmark(results.NewResult(c.printed, 1))
		if got := fmt.Sprint(b.Name, " ", b.bareName, " ", b.procs); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestWorkThatIgnoresN(t *testing.T) {
	for _, c := range []struct {
		benchtime       string
		ops             int
		nanos, singleOp float64
		want            bool
	}{
		{"1s", 1e9, 0.001, 0, true},
		{"1s", 1e9, 0.3, 0.3, true},
		{"100x", 100, 10e3, 1e-3, true},
		{"1s", 1e9, 0.3, 200e-9, false}, // an empty loop
		{"1s", 1e6, 1000, 0.8, false},   // set-up in the first op
		{"100x", 100, 1000, 1e-3, false},
		{"100x", 100, 2, 200e-9, false},
	} {
		b := Benchmark{Binary: &Binary{Flags: Flags{known: []string{"-test.benchtime=" + c.benchtime}}}, Result: results.NewResult("A", c.ops), singleOp: c.singleOp}
		results.Add(b.Result, c.nanos, "ns/op")
		if b.IgnoresN() != c.want {
			t.Errorf("%+v", c)
		}
	}
}
