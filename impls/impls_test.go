package impls_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/impls/impltest"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/testenv"
)

var problems = []grid.Problem{grid.ProblemFire, grid.ProblemDoors}

func Example() {
	g, err := grid.NewFire(3, 5, []byte("#####"+"#FJ.."+"#####"))
	if err != nil {
		panic(err)
	}
	solver, err := impls.New("auto")
	if err != nil {
		panic(err)
	}
	fmt.Println(solver.Escape(g))
	// Output: 3 true
}

func eachSolver(t *testing.T, test func(*testing.T, string, impls.Solver)) {
	for _, info := range impls.List() {
		t.Run(info.Name, func(t *testing.T) {
			solver, err := impls.New(info.Name)
			if err != nil {
				t.Fatal(err)
			}
			test(t, info.Name, solver)
		})
	}
}

// isPromised reports whether api.txt has a solver. A reader's own solver is only asked to be right.
func isPromised(solver string) bool {
	recorded, err := os.ReadFile("../api.txt")
	return err != nil || strings.Contains(string(recorded), "\nimpls/"+solver+": ")
}

func TestConformance(t *testing.T) {
	testenv.EverySet(t, func(t *testing.T, _ *rand.Rand) {
		eachSolver(t, func(t *testing.T, name string, solver impls.Solver) {
			if name != "auto" && isPromised(name) { // its folder has a quick check
				testenv.Long(t)
			}
			t.Parallel()
			if err := impltest.Check(solver); err != nil {
				t.Error(err)
			}
		})
	})
}

func TestWarmSolversDoNotAllocate(t *testing.T) {
	var grids []grid.Grid
	for _, family := range gen.Families() {
		for _, problem := range family.Problems {
			for index, side := range []int{19, 150, 151, 152} {
				g, err := gen.Series{Family: family.Name, Rows: side, Cols: side}.Grid(problem, index)
				if err != nil {
					t.Fatal(err)
				}
				grids = append(grids, g)
			}
		}
	}
	eachSolver(t, func(t *testing.T, name string, solver impls.Solver) {
		if !isPromised(name) {
			t.Skip("it is not in api.txt")
		}
		solveAll := func() {
			for _, g := range grids {
				answer.From(solver, g)
			}
		}
		// AllocsPerRun warms up first. It also counts the runtime's own rare
		// allocations, so take the lower of two counts.
		allocations := min(testing.AllocsPerRun(1, solveAll), testing.AllocsPerRun(1, solveAll))
		if expected := name == "list" || name == "slice"; expected != (allocations > 0) && name != "hashset" { // a cleared map is hashed anew, and may split
			t.Errorf("%v allocations in a warm run", allocations)
		}
	})
}

func TestTable(t *testing.T) {
	known := []string{""}
	for _, info := range impls.List() {
		if !slices.Contains(known, info.Parent) || slices.Contains(known, info.Name) || info.Idea == "" {
			t.Errorf("%+v needs a new name, an earlier parent and an idea", info)
		}
		solver, _ := impls.New(info.Name)
		if made := fmt.Sprintf("%T", solver); isPromised(info.Name) && made != "*"+info.Name+".Solver" {
			t.Errorf("%s is a %s", info.Name, made)
		}
		known = append(known, info.Name)
	}
	if _, err := impls.New("rign"); err == nil || !strings.Contains(err.Error(), "ring") {
		t.Errorf("New of an unknown name: %v, want the known ones", err)
	}
}

func TestContestData(t *testing.T) {
	corpus := os.Getenv("BFSLAB_CORPUS")
	if corpus == "" {
		t.Skip("BFSLAB_CORPUS is not set")
	}
	input, err := os.Open(filepath.Join(corpus, "bapc2012-fire.in"))
	if err != nil {
		t.Fatal(err)
	}
	defer input.Close()
	grids, err := gridio.ReadAll(input, gridio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want, err := os.ReadFile(filepath.Join(corpus, "bapc2012-fire.out"))
	if err != nil {
		t.Fatal(err)
	}
	eachSolver(t, func(t *testing.T, _ string, solver impls.Solver) {
		var got []string
		for _, g := range grids {
			got = append(got, answer.From(solver, g).String())
		}
		if !slices.Equal(got, strings.Fields(string(want))) {
			t.Errorf("got %v", got)
		}
	})
}

// agree checks the solvers on g, with every set of kernels. The fuzzer allows an input
// ten seconds, so on a large grid it leaves out the slow rungs before singlepass.
func agree(t *testing.T, g grid.Grid) {
	want, solvers := answer.Right(g), impls.List()
	if len(g.Cells()) > 100_000 {
		solvers = solvers[slices.IndexFunc(solvers, func(info impls.Info) bool { return info.Name == "singlepass" }):]
	}
	check := func(set cpu.Set) {
		defer cpu.Use(set)()
		for _, info := range solvers {
			solver, _ := impls.New(info.Name)
			if got, err := answer.Guarded(solver, g); got != want {
				t.Fatalf("%s (%s): got %v, %v; want %v\n%s", info.Name, cpu.Name(), got, err, want, sample.Text(g))
			}
		}
	}
	for set := range cpu.Best + 1 {
		check(set)
	}
}

// FuzzCells takes a grid a byte a cell.
func FuzzCells(f *testing.F) {
	f.Add(uint8(4), uint16(6), []byte("\x05\x05\x05\x05\x05\x05\x00\x00\x00\x00\x0f\x05\x05\x05\x05"))
	f.Add(uint8(39), uint16(60), make([]byte, 200))
	f.Fuzz(func(t *testing.T, width uint8, start uint16, data []byte) {
		cols := int(width) + 1
		rows := min(len(data)/cols, 500)
		if rows == 0 {
			return
		}
		for i, symbols := range []string{".....##########FJ", ".....XXXXXabeABEGS"} {
			cells := make([]byte, rows*cols)
			for j := range cells {
				cells[j] = symbols[int(data[j])%(len(symbols)-1)]
			}
			cells[int(start)%len(cells)] = symbols[len(symbols)-1]
			agree(t, sample.Make(problems[i], rows, cols, cells))
		}
	})
}

// FuzzTerrains reaches the large grids and long corridors that FuzzCells cannot.
func FuzzTerrains(f *testing.F) {
	f.Add(uint64(1), uint8(200), uint8(150))
	f.Fuzz(func(t *testing.T, seed uint64, height, width uint8) {
		random, rows, cols := rand.New(rand.NewPCG(seed, 0)), int(height)+1, int(width)+1
		for _, problem := range problems {
			agree(t, sample.Tunnelled(random, problem, rows, cols))
			agree(t, sample.Scattered(random, problem, rows/2+1, cols/2+1))
			structured, _ := sample.Structured(random, problem, cols, rows, cols/sample.Shapes)
			agree(t, structured)
		}
	})
}

// FuzzCloseCalls tries grids on which any one cell matters.
func FuzzCloseCalls(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows, cols := sample.PatchworkSide(random, 24, 1100), sample.PatchworkSide(random, 24, 1100)
		for _, problem := range problems {
			for _, g := range sample.CloseCall(random, problem, rows, cols) {
				agree(t, g)
			}
		}
	})
}
