package main

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/ring"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/rogpeppe/go-internal/testscript"
)

// The scripts that need known costs run with stand-ins for go and valgrind, which
// are this test's program under those names. What that go builds is a worker whose
// clock moves only as the file costs.txt of the checkout says. Each line of that has a
// solver, its nanoseconds for a cell that is no wall, its allocations of 64 bytes
// for a solve, and the minutes by which it is wrong.
var standIns = map[string]func(){
	"go":       buildKnown,
	"worker":   func() { serveKnown(os.Args[0] + ".costs") },
	"valgrind": simulateKnown,
}

func must[T ~[]byte | *os.File | string](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// interruptIfDue interrupts bfslab, as Ctrl-C does, once a stand-in has run as often as a setting such as INTERRUPT=go:5 allows.
func interruptIfDue(standIn string) {
	allowed, isSet := strings.CutPrefix(os.Getenv("INTERRUPT"), standIn+":")
	if !isSet {
		return
	}
	runs, _ := strconv.Atoi(allowed)
	for run := range runs {
		if os.Mkdir(filepath.Join(os.Getenv("WORK"), fmt.Sprint(".", standIn, os.Getppid(), "-", run)), 0o777) == nil {
			return
		}
	}
	bfslab, _ := os.FindProcess(os.Getppid())
	bfslab.Signal(os.Interrupt)
	time.Sleep(time.Minute)
}

// buildKnown refuses to link one side twice in the same random layout. A side's
// first program differs from the others, which need no copy.
func buildKnown() {
	if os.Args[1] == "env" {
		return
	}
	interruptIfDue("go")
	program := os.Args[slices.Index(os.Args, "-o")+1]
	install := os.Symlink
	if _, layout, found := strings.Cut(strings.Join(os.Args, " "), "-randlayout="); found {
		side := filepath.Join(os.Getenv("GOTMPDIR"), fmt.Sprint(crc32.ChecksumIEEE([]byte(must(os.Getwd())+os.Getenv("SLOWDOWN")))))
		if os.Mkdir(side, 0o777) == nil {
			install = func(from, to string) error { return os.WriteFile(to, append(must(os.ReadFile(from)), 0), 0o777) }
		}
		must(os.OpenFile(filepath.Join(side, strings.Fields(layout)[0]), os.O_CREATE|os.O_EXCL, 0o666))
	}
	costs := must(os.ReadFile("costs.txt"))
	must(program, errors.Join(install(must(os.Executable()), program), os.WriteFile(program+".costs", costs, 0o666)))
}

// simulateKnown counts an instruction for every 100 ns, and fixed shares of those as the other events.
func simulateKnown() {
	interruptIfDue("valgrind")
	serveKnown(os.Args[len(os.Args)-1] + ".costs")
	_, path, _ := strings.Cut(os.Args[len(os.Args)-2], "--cachegrind-out-file=")
	n := int64(knownClock / 100)
	const format = "events: Ir Bc Bcm D1mr DLmr\nfl=known.go\nfn=known.Escape\n7 %d %d %d %d %d\nsummary: 0\n"
	fmt.Fprintf(must(os.Create(path)), format, n, n/5, n/20, n/100, 0)
}

var (
	knownClock time.Duration
	garbage    []byte
)

type known struct {
	*ring.Solver
	perCell      time.Duration
	allocs, late int
}

func (k known) Escape(g *grid.Fire) (int, bool) {
	knownClock += k.perCell * time.Duration(len(g.Cells())-bytes.Count(g.Cells(), []byte("#")))
	for range k.allocs {
		garbage = make([]byte, 64)
	}
	minutes, ok := k.Solver.Escape(g)
	return minutes + k.late, ok
}

// serveKnown multiplies all costs by any SLOWDOWN in its environment.
func serveKnown(costs string) {
	r := worker.New()
	r.Now = func() time.Time { return time.Unix(0, 0).Add(knownClock) }
	slowdown, _ := strconv.Atoi(os.Getenv("SLOWDOWN"))
	for line := range strings.Lines(string(must(os.ReadFile(costs)))) {
		name := ""
		k := known{Solver: new(ring.Solver)}
		fmt.Sscan(line, &name, &k.perCell, &k.allocs, &k.late)
		k.perCell *= time.Duration(max(slowdown, 1))
		r.Solvers = append(r.Solvers, worker.Solver{Name: name, Parent: workload.LabParents()[name], New: func() worker.Instance { return k }, Problems: []grid.Problem{grid.ProblemFire}})
	}
	r.Serve()
}

// useStandIns is the scripts' command that puts the stand-ins first on the PATH.
func useStandIns(ts *testscript.TestScript, _ bool, _ []string) {
	tools := ts.MkAbs(".tools")
	ts.Check(os.Mkdir(tools, 0o777))
	for _, name := range []string{"go", "valgrind"} {
		ts.Check(os.Symlink(must(os.Executable()), filepath.Join(tools, name)))
	}
	ts.Setenv("PATH", tools+string(os.PathListSeparator)+ts.Getenv("PATH"))
}
