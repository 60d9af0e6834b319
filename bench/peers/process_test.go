package peers

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

var (
	cppPath    = flag.String("cpp", "", "the compiled cpp/peer.cpp")
	bfslabPath = flag.String("bfslab", "", "the bfslab command")
)

func need(b *testing.B, path *string) string {
	if *path == "" {
		b.Skip("the program was not given; scripts/peers.sh builds it")
	}
	return *path
}

// A caseFile is grids on disk, and the output that they must give.
type caseFile struct {
	path string
	want string
}

func writeCases(b *testing.B, dir string, grids []grid.Grid) caseFile {
	f, format := caseFile{path: filepath.Join(dir, "cases.txt")}, gridio.UVa
	if grid.ProblemOf(grids[0]) == grid.ProblemDoors {
		format = gridio.POJ
	}
	var text bytes.Buffer
	if err := gridio.WriteAll(&text, format, grids...); err != nil {
		b.Fatal(err)
	}
	if err := os.WriteFile(f.path, text.Bytes(), 0o666); err != nil {
		b.Fatal(err)
	}
	for _, g := range grids {
		f.want += answer.Right(g).String() + "\n"
	}
	return f
}

// feed runs a program on the file, checks its answers, and returns its standard error.
func (f caseFile) feed(b *testing.B, program string, args ...string) string {
	input, err := os.Open(f.path)
	if err != nil {
		b.Fatal(err)
	}
	defer input.Close()
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = input, &stderr
	if got, err := cmd.Output(); err != nil || string(got) != f.want {
		b.Fatalf("%s: %v: got %q, want %q", program, err, got, f.want)
	}
	return stderr.String()
}

// solveInCpp reports the time that the C++ program measures for its solving alone.
func solveInCpp(b *testing.B, w *workload.Workload) {
	program, f := need(b, cppPath), writeCases(b, b.TempDir(), w.Grids)
	var ops, nanoseconds float64
	for b.Loop() {
		var n, spent float64
		if _, err := fmt.Sscan(f.feed(b, program, string(w.Problem), "0.12"), &n, &spent); err != nil {
			b.Fatal(err)
		}
		ops, nanoseconds = ops+n, nanoseconds+spent
	}
	b.ReportMetric(nanoseconds/ops, "ns/op")
	b.ReportMetric(nanoseconds/ops/float64(w.Cells), "ns/cell")
}

// BenchmarkProcess times whole processes on one file of 30 mixed 1000×1000 Fire cases.
func BenchmarkProcess(b *testing.B) {
	const cases = 30
	dir, names := b.TempDir(), terrains()
	file := sync.OnceValue(func() caseFile {
		var grids []grid.Grid
		for index := range cases {
			g, err := gen.Series{Family: names[index%len(names)], Rows: 1000, Cols: 1000, Seed: workload.DefaultSeed}.Fire(index)
			if err != nil {
				b.Fatal(err)
			}
			grids = append(grids, g)
		}
		return writeCases(b, dir, grids)
	})
	run := func(impl string, path *string, arg string) {
		b.Run("family=mixed/size=1000/impl="+impl, func(b *testing.B) {
			gobench.Begin(b)
			program, f := need(b, path), file()
			for b.Loop() {
				f.feed(b, program, arg)
			}
		})
	}
	run("cpp", cppPath, "fire")
	run("bfslab", bfslabPath, "solve")
	b.Setenv("GOMAXPROCS", "1")
	run("bfslab_one_core", bfslabPath, "solve")
}
