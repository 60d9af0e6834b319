package bench

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/gobench"
	"github.com/bfslab/bfslab/internal/workload"
)

// Terrains that package gen does not have, to show whether auto's lead over
// singlepass is tied to its families. Several are chosen to be hard for auto.
// They are no held-out set, whatever the benchmarks' names say: the engines were tuned with them.
var unseen = []struct {
	name    string
	isFloor func() func(row, col int) bool
}{
	{"loopedmaze", loopedMaze},
	{"caves", caves},
	{"corridor2", wideCorridor(2)},
	{"corridor3", wideCorridor(3)},
	{"corridor8", wideCorridor(8)},
	{"zigzag", zigzag},
	{"comb", func() func(int, int) bool { return func(row, col int) bool { return row == 1 || col%2 == 1 } }},
}

const unseenSide = 1000

func loopedMaze() func(row, col int) bool {
	maze, err := gen.Series{Family: "maze", Rows: unseenSide, Cols: unseenSide, Seed: 2}.Doors(0)
	if err != nil {
		panic(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	return func(row, col int) bool {
		return maze.Cells()[row*unseenSide+col] != grid.DoorsWall || (row+col)%2 == 1 && random.IntN(100) < 3
	}
}

// caves smooths noise: a cell is floor where most of the 7×7 around it is.
func caves() func(row, col int) bool {
	const reach, side = 7, unseenSide + 7
	random, noise := rand.New(rand.NewPCG(1, 1)), make([]byte, side*side)
	for i := range noise {
		noise[i] = byte(random.IntN(2))
	}
	return func(row, col int) bool {
		set := 0
		for r := row; r < row+reach; r++ {
			set += bytes.Count(noise[r*side+col:][:reach], []byte{1})
		}
		return set >= 24
	}
}

func wideCorridor(width int) func() func(row, col int) bool {
	return func() func(row, col int) bool {
		return func(row, col int) bool {
			lane := (row - 1) / (width + 1)
			return row%(width+1) != 0 || lane%2 == 1 && col <= width || lane%2 == 0 && col >= unseenSide-1-width
		}
	}
}

// zigzag is one corridor with no straight run longer than three cells.
func zigzag() func(row, col int) bool {
	return func(row, col int) bool {
		const lastCol = unseenSide - 3
		lane, depth := (row-1)/4, (row-1)%4
		switch {
		case col > lastCol:
			return false
		case col == 1 && lane%2 == 1, col == lastCol && lane%2 == 0:
			return true
		}
		return depth < 3 && (col%2 == 1 || depth == col%4)
	}
}

func BenchmarkUnseenFire(b *testing.B)  { benchmarkUnseen(b, grid.ProblemFire) }
func BenchmarkUnseenDoors(b *testing.B) { benchmarkUnseen(b, grid.ProblemDoors) }

func benchmarkUnseen(b *testing.B, problem grid.Problem) {
	for _, terrain := range unseen {
		name := workload.Name{Function: workload.FunctionName(problem), Family: terrain.name, Size: workload.Square(unseenSide)}
		place := func() ([]grid.Grid, error) { return casesOn(terrain.isFloor(), problem) }
		gobench.Run(b, workload.Spec{Name: name, Problem: problem, Make: place}, gobench.Solvers(b, "singlepass", "auto"))
	}
}

func casesOn(isFloor func(row, col int) bool, problem grid.Problem) ([]grid.Grid, error) {
	cells := bytes.Repeat([]byte{grid.FireWall}, unseenSide*unseenSide)
	for row := 1; row < unseenSide-1; row++ {
		for col := 1; col < unseenSide-1; col++ {
			if isFloor(row, col) {
				cells[row*unseenSide+col] = grid.Floor
			}
		}
	}
	g, err := grid.NewTerrain(unseenSide, unseenSide, cells)
	if err != nil {
		return nil, err
	}
	return workload.Cases(gen.Series{Map: g, Seed: workload.DefaultSeed}, problem)
}
