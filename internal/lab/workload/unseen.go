package workload

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

// UnseenSide is the only size of the UnseenFamilies.
const UnseenSide = 1000

// A floorPlan reports whether a cell inside the border is floor.
type floorPlan func(row, col int) bool

type unseenFamily struct {
	name string
	plan func() floorPlan
}

var unseen = []unseenFamily{
	{"loopedmaze", loopedMaze},
	{"caves", caves},
	{"corridor2", wideCorridor(2)},
	{"corridor3", wideCorridor(3)},
	{"corridor8", wideCorridor(8)},
	{"zigzag", zigzag},
	{"comb", comb},
}

// UnseenFamilies names terrains that package gen does not have. They show whether auto's
// lead is tied to gen's families, and several are hard for auto. Solvers may be tuned on them.
func UnseenFamilies() (names []string) {
	for _, family := range unseen {
		names = append(names, family.name)
	}
	return names
}

func unseenCases(problem grid.Problem, family string) ([]grid.Grid, error) {
	isFloor := unseen[slices.Index(UnseenFamilies(), family)].plan()
	cells := bytes.Repeat([]byte{grid.FireWall}, UnseenSide*UnseenSide)
	for row := 1; row < UnseenSide-1; row++ {
		for col := 1; col < UnseenSide-1; col++ {
			if isFloor(row, col) {
				cells[row*UnseenSide+col] = grid.Floor
			}
		}
	}
	terrain, err := grid.NewTerrain(UnseenSide, UnseenSide, cells)
	if err != nil {
		return nil, err
	}
	return Cases(gen.Series{Map: terrain, Seed: DefaultSeed}, problem)
}

func loopedMaze() floorPlan {
	maze, err := gen.Series{Family: "maze", Rows: UnseenSide, Cols: UnseenSide, Seed: 2}.Doors(0)
	if err != nil {
		panic(err)
	}
	random := rand.New(rand.NewPCG(1, 1))
	return func(row, col int) bool {
		if maze.Cells()[row*UnseenSide+col] != grid.DoorsWall {
			return true
		}
		isBetweenRooms := (row+col)%2 == 1
		return isBetweenRooms && random.IntN(100) < 3
	}
}

// caves smooths noise: a cell is floor where most of the 7×7 around it is.
func caves() floorPlan {
	const (
		reach = 7
		side  = UnseenSide + 7
	)
	random := rand.New(rand.NewPCG(1, 1))
	noise := make([]byte, side*side)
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

func wideCorridor(width int) func() floorPlan {
	return func() floorPlan {
		corridor := sample.Winding{Length: UnseenSide - 2, Width: width, Period: width + 1}
		return func(row, col int) bool { return corridor.IsFloor(row-1, col-1) }
	}
}

// zigzag is one corridor with no straight run longer than three cells.
func zigzag() floorPlan {
	return func(row, col int) bool {
		const lastCol = UnseenSide - 3
		lane := (row - 1) / 4
		depth := (row - 1) % 4
		switch {
		case col > lastCol:
			return false
		case col == 1 && lane%2 == 1, col == lastCol && lane%2 == 0:
			return true
		}
		return depth < 3 && (col%2 == 1 || depth == col%4)
	}
}

func comb() floorPlan {
	return func(row, col int) bool { return row == 1 || col%2 == 1 }
}
