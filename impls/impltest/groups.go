package impltest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/oracle"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

type group struct {
	name  string
	cases []testCase
}

// A share is the part of the grids that a check uses: one in so many.
type share int

const whole, quick share = 1, 10

func (s share) of(n int) int { return (n + int(s) - 1) / int(s) }

var (
	fireGroups  = sync.OnceValue(func() []group { return groupsOf(grid.ProblemFire, whole) })
	doorsGroups = sync.OnceValue(func() []group { return groupsOf(grid.ProblemDoors, whole) })
)

func mixed(s share) group {
	random, inTurn := rand.New(rand.NewPCG(2, 0)), group{name: "both problems in turn"}
	for range s.of(100) {
		for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
			inTurn.add(sample.Scattered(random, problem, 1+random.IntN(70), 1+random.IntN(70)))
		}
	}
	return inTurn
}

func groupsOf(problem grid.Problem, s share) []group {
	random := rand.New(rand.NewPCG(1, 0))
	known := group{name: "known pitfalls"}
	for _, pitfall := range sample.Pitfalls(problem) {
		known.add(pitfall.Grid)
	}
	small := group{name: "random small grids"}
	for range s.of(3000) {
		small.add(sample.Scattered(random, problem, 1+random.IntN(14), 1+random.IntN(14)))
	}
	sides := group{name: "sides around 8, 32 and 64"}
	lengths := []int{1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65}
	for _, rows := range lengths {
		for _, cols := range lengths {
			for range s.of(3) {
				sides.add(sample.Scattered(random, problem, rows, cols))
			}
		}
	}
	lines := group{name: "single rows and columns"}
	for n := 1; n <= 300; n += 1 + n/16 {
		lines.add(sample.Scattered(random, problem, 1, n))
		lines.add(sample.Scattered(random, problem, n, 1))
	}
	large := group{name: "random large grids"}
	for range s.of(120) {
		large.add(sample.Scattered(random, problem, 40+random.IntN(120), 40+random.IntN(120)))
		large.add(sample.Tunnelled(random, problem, 3+random.IntN(300), 3+random.IntN(300)))
	}
	groups := []group{known, small, sides, lines, large, structured(problem, s), closeCalls(problem, s)}
	if s == whole {
		groups = slices.Insert(groups, 1, tinyGrids(problem))
		groups = append(groups, families(problem), longWays(problem))
	}
	return groups
}

// add adds g, and both readings of it if it has keyless doors.
func (gr *group) add(g grid.Grid) { gr.addNamed(g, "") }

func (gr *group) addNamed(g grid.Grid, name string) {
	gr.cases = append(gr.cases, testCase{name, g.Rows(), g.Cols(), g.Cells(), false, judge(g, false)})
	if doors, ok := g.(*grid.Doors); ok && doors.KeylessDoors() != "" {
		gr.cases = append(gr.cases, testCase{name, g.Rows(), g.Cols(), g.Cells(), true, judge(doors.WithKeylessOpen(), true)})
	}
}

func judge(g grid.Grid, keylessOpen bool) answer.Answer {
	const mostForOracle = 65 * 65
	if len(g.Cells()) > mostForOracle {
		return answer.Right(g)
	}
	if fire, ok := g.(*grid.Fire); ok {
		return answer.Escape(oracle.Escape(fire))
	}
	return answer.Treasure(oracle.Treasure(g.(*grid.Doors), keylessOpen))
}

// tinyGrids is every Fire grid up to 3×3, and every Doors grid up to 2×3 with
// one letter and of up to 5 cells with two.
func tinyGrids(problem grid.Problem) group {
	tiny := group{name: "every tiny grid"}
	every := func(rows, cols int, start byte, symbols string) {
		others := bytes.Repeat([]byte{symbols[0]}, rows*cols-1)
		var vary func(i int)
		vary = func(i int) {
			if i < len(others) {
				for _, others[i] = range []byte(symbols) {
					vary(i + 1)
				}
				return
			}
			for at := range rows * cols {
				tiny.add(sample.Make(problem, rows, cols, slices.Insert(slices.Clone(others), at, start)))
			}
		}
		vary(0)
	}
	for rows := 1; rows <= 5; rows++ {
		for cols := 1; cols <= 5; cols++ {
			switch {
			case problem == grid.ProblemFire && max(rows, cols) <= 3:
				every(rows, cols, grid.Runner, ".#F")
			case problem == grid.ProblemDoors && rows*cols <= 5:
				every(rows, cols, grid.Start, ".XGaAbB")
			case problem == grid.ProblemDoors && rows*cols == 6:
				every(rows, cols, grid.Start, ".XGaA")
			}
		}
	}
	return tiny
}

func families(problem grid.Problem) group {
	generated := group{name: "generated families"}
	for _, family := range gen.Families() {
		for index := range 18 {
			side := []int{19, 130}[index/9]
			if g, err := (gen.Series{Family: family.Name, Rows: side, Cols: side + index}).Grid(problem, index); err == nil {
				generated.add(g)
			}
		}
	}
	return generated
}

// structured has every shape in every orientation, each at sizes of its own.
func structured(problem grid.Problem, s share) group {
	const sizes = 6
	random, regular := rand.New(rand.NewPCG(3, 0)), group{name: "structured grids"}
	for i := range s.of(sizes) * sample.Shapes * sample.Orientations {
		side := 66 + random.IntN(195)
		if i < sample.Shapes*sample.Orientations {
			side = 9 + random.IntN(32)
		}
		regular.addNamed(sample.Structured(random, problem, i, side, i/sample.Shapes))
	}
	for side := 60; side <= 260; side += int(s) {
		regular.addNamed(sample.Loop(problem, side, side), "closed loop beside the start")
	}
	return regular
}

// closeCalls are pairs of patchworks that one key or one minute tells apart.
func closeCalls(problem grid.Problem, s share) group {
	random, calls := rand.New(rand.NewPCG(4, 0)), group{name: "close calls"}
	for _, sides := range []struct{ pairs, least, most int }{{60, 24, 96}, {120, 96, 400}, {2, 400, 1100}} {
		for range sides.pairs / int(s) {
			rows := sample.PatchworkSide(random, sides.least, sides.most)
			cols := sample.PatchworkSide(random, sides.least, sides.most)
			for _, g := range sample.CloseCall(random, problem, rows, cols) {
				calls.add(g)
			}
		}
	}
	return calls
}

// longWays are corridors of over 65,535 steps, with and without a fire on the
// runner's heels or a key at the far end.
func longWays(problem grid.Problem) group {
	long := group{name: "ways longer than 65,535"}
	for _, shape := range [][2]int{{3, 70_000}, {70_001, 3}, {385, 385}} {
		rows, cols := shape[0], shape[1]
		cells := bytes.Repeat([]byte{sample.Wall(problem)}, rows*cols)
		corridor := sample.Winding{Length: cols - 2, Width: 1, Period: 2}
		for row := 1; row < rows; row++ { // the last turn is an exit
			for col := 1; col < cols-1; col++ {
				if corridor.IsFloor(row-1, col-1) {
					cells[row*cols+col] = grid.Floor
				}
			}
		}
		var fromFirst spread.Field
		fromFirst.Fill(spread.Shape{Rows: rows, Cols: cols}, cells, sample.Wall(problem), int32(cols+1))
		way := fromFirst.Order
		endsByProblem := map[grid.Problem][]string{grid.ProblemFire: {"..J..", ".FJ..", "..J.F"}, grid.ProblemDoors: {"GAS.a", "..SAG", "a.SAG"}}
		for _, ends := range endsByProblem[problem] {
			for i, cell := range slices.Concat(way[:3], way[len(way)-2:]) {
				cells[cell] = ends[i]
			}
			long.add(sample.Make(problem, rows, cols, bytes.Clone(cells)))
		}
	}
	return long
}
