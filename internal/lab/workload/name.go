package workload

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/grid"
)

// A Name is the part of a benchmark's name before the solver.
type Name struct {
	Function string // the benchmark's, without "Benchmark"; for the standard benchmarks, the FunctionName of their problem
	Family   string
	Size     Size // for a file, that of a square as large as its largest grid
	Cold     bool // each solve gets a new solver
}

// FunctionName returns a problem as benchmark names have it.
func FunctionName(problem grid.Problem) string {
	if problem == grid.ProblemFire {
		return "Fire"
	}
	return "Doors"
}

func (n Name) String() string {
	name := fmt.Sprintf("%s/family=%s/size=%s", n.Function, n.Family, n.Size)
	if n.Cold {
		name += "/start=cold"
	}
	return name
}

// BenchmarkName returns the name of a solver's benchmark, without "Benchmark" and the GOMAXPROCS suffix.
func (n Name) BenchmarkName(solver string) string { return n.String() + "/impl=" + solver }

// Folder returns the name of the folder for a solver's profiles.
func (n Name) Folder(solver string) string {
	if n.Cold {
		solver = "cold-" + solver
	}
	return fmt.Sprintf("%s-%s-%s-%s", strings.ToLower(n.Function), n.Family, n.Size, solver)
}

// UniqueName returns name or, if that is taken, the first of name_2, name_3 and so on that is not.
func UniqueName(name string, isTaken func(string) bool) string {
	numbered := name
	for n := 2; isTaken(numbered); n++ {
		numbered = fmt.Sprint(name, "_", n)
	}
	return numbered
}

// A Size is a grid's rows and columns.
type Size struct{ Rows, Cols int }

// Square returns the size with two equal sides.
func Square(side int) Size { return Size{side, side} }

// ParseSize reads N or ROWSxCOLS.
func ParseSize(text string) (Size, error) {
	height, width, both := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !both {
		width = height
	}
	rows, rowsErr := strconv.Atoi(strings.TrimSpace(height))
	cols, colsErr := strconv.Atoi(strings.TrimSpace(width))
	if rowsErr != nil || colsErr != nil {
		return Size{}, fmt.Errorf("--size %q is neither N nor ROWSxCOLS", text)
	}
	return Size{rows, cols}, nil
}

// String returns the size as benchmark names have it.
func (s Size) String() string {
	if s.Rows == s.Cols {
		return strconv.Itoa(s.Rows)
	}
	return fmt.Sprintf("%dx%d", s.Rows, s.Cols)
}

// Cells returns the area.
func (s Size) Cells() float64 { return float64(s.Rows) * float64(s.Cols) }
