package testbin

import (
	"cmp"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"golang.org/x/perf/benchfmt"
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
		{"", "-cpu 1,x", "-cpu takes whole numbers"},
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

func TestEveryBuildFlagIsRefused(t *testing.T) {
	help, err := exec.Command("go", "help", "build").Output()
	if err != nil {
		t.Fatal(err)
	}
	listed := regexp.MustCompile(`(?m)^\t(-\w+)`).FindAllStringSubmatch(string(help), -1)
	if len(listed) < 30 {
		t.Fatalf("go help build lists %d flags", len(listed))
	}
	for _, flag := range listed {
		if _, err := ParseFlags(".", nil, []string{flag[1]}); err == nil && flag[1] != "-v" {
			t.Errorf("%s goes to the tests", flag[1])
		}
	}
}

func TestASuffixIsToldFromAName(t *testing.T) {
	for _, c := range []struct {
		cpus                     []int // the first is the run's
		printed, announced, want string
	}{
		{nil, "A/size-10-64", "A A/size-10", "A/size-10 A/size-10 BenchmarkA/size-10-64"},
		{nil, "A/size-10", "A A/size-10", "A/size-10 A/size-10 BenchmarkA/size-10"},
		{nil, "A/size-10 B", "", "A/size-10 A/size-10 BenchmarkA/size-10"},
		{nil, "A/depth-4 A/depth-4-4", "A A/depth A/depth-4", "A/depth A/depth BenchmarkA/depth-4"},
		{[]int{4}, "A/size-10-4", "", "A/size-10 A/size-10 BenchmarkA/size-10-4"},
		{[]int{1, 4}, "A/size-4", "", "A/size-4 A/size-4 BenchmarkA/size-4"},
		{[]int{4, 1}, "A/size-10-4", "", "A/size-10-4 A/size-10 BenchmarkA/size-10-4"},
	} {
		var ordinary, verbose printout
		for name := range strings.FieldsSeq(c.printed) {
			ordinary.results = append(ordinary.results, printedResult{benchfile.NewResult(name, 1), cmp.Or(c.cpus...)})
		}
		for name := range strings.FieldsSeq(c.announced) {
			verbose.text += "Benchmark" + name + "\n"
		}
		binary := &Binary{Flags: Flags{cpus: c.cpus}, procs: findProcs(ordinary, verbose)}
		b := binary.benchmarksIn(ordinary)[0]
		saved := (&benchfile.File{Results: []*benchfmt.Result{b.Result}}).Format(settings.Values{"gomaxprocs": "3"})
		if got := fmt.Sprintf("%s %s %s", b.Name, b.bareName, regexp.MustCompile(`Benchmark\S+`).Find(saved)); got != c.want {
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
		b := Benchmark{Binary: &Binary{Flags: Flags{known: []string{"-test.benchtime=" + c.benchtime}}}, Result: benchfile.NewResult("A", c.ops), singleOp: c.singleOp}
		benchfile.Add(b.Result, c.nanos, "ns/op")
		if b.IgnoresN() != c.want {
			t.Errorf("%+v", c)
		}
	}
}
