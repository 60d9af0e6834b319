package sample

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lists"
)

// An Awkward is a kind of grid that is cheap for a queue and may be expensive for bits:
// the search is short, or thin and regular, or the grid is crowded with symbols.
type Awkward struct {
	Name    string
	problem grid.Problem // "" for both
	long    bool         // it is five cells wide, and has the area of a square up to the longest side
	// symbol gives a cell of an n×n grid inside its border, in the symbols of Doors,
	// and F. The start is at (1, 1), or beside the middle where that has an S.
	symbol func(y, x, n int) byte
}

func floorIf(open bool) byte {
	if open {
		return '.'
	}
	return 'X'
}

// winding is a thin Winding inside the border of a square, with lanes some rows apart.
func winding(y, x, n, gap int) bool {
	return Winding{Length: n - 2, Width: 1, Period: gap}.IsFloor(y-1, x-1)
}

func sprinkled(every int, symbol byte) func(y, x, n int) byte {
	return func(y, x, n int) byte {
		isBetweenLanes := y%2 == 0 && !winding(y, x, n, 2)
		isBarrier := y > n/2 && y < n/2+3
		switch {
		case y == 1 && x == 2:
			return 'a'
		case isBetweenLanes || isBarrier:
			return 'X'
		case (7*y+x)%every == 0 && (symbol != 'G' || y > n/2):
			return symbol
		}
		return '.'
	}
}

// around has a symbol beside a start in the middle, and a filling everywhere else.
func around(beside byte, filling func(y, x, n int) byte) func(y, x, n int) byte {
	return func(y, x, n int) byte {
		switch max(y-n/2, n/2-y) + max(x-n/2, n/2-x) {
		case 0:
			return 'S'
		case 1:
			return beside
		}
		return filling(y, x, n)
	}
}

func all(symbol byte) func(y, x, n int) byte { return func(int, int, int) byte { return symbol } }

func staircase(y, x int) bool { return x == y || x == y+1 }

func rock(symbols string) func(y, x, n int) byte {
	return func(y, x, n int) byte {
		if y == n-2 && x == y {
			return 'G'
		} else if y > n-8 && x == y+1 {
			return "abcde."[n-2-y]
		} else if staircase(y, x) {
			return '.'
		}
		return symbols[(y+x)%len(symbols)]
	}
}

func pockets(apart int) func(y, x, n int) byte {
	return func(y, x, n int) byte {
		if y%apart == 4 && x%apart == 4 {
			return 'F'
		}
		isInPocket := y%apart == 4 && x%apart > 4 && x%apart < 7
		return floorIf(y == 1 || isInPocket)
	}
}

var awkward = []Awkward{
	{Name: "walledin", symbol: around('X', all('.'))},
	{Name: "staircase", symbol: rock("X")},
	{Name: "stairs", symbol: func(y, x, n int) byte { return floorIf(y == 1 || (x-y+n)%40 < 2) }},
	{Name: "baffles", symbol: func(y, x, n int) byte {
		if x%10 == 0 {
			return floorIf(y == 1+x/10%2*(n-3))
		}
		return floorIf(y%2 == 1 || y == n-2 || x%10 == 1+y/2%2*8)
	}},
	{Name: "alcoves", symbol: func(y, x, n int) byte { return floorIf(winding(y, x, n, 3) || y%3 == 2 && x%5 == 0) }},
	{Name: "jogs", symbol: func(y, x, n int) byte { return floorIf(y == 1 || x%70 == 1+y/3%2 || y%3 == 0 && x%70 == 2-y/3%2) }},
	{Name: "shortruns", symbol: func(y, x, n int) byte { return floorIf(winding(y, x, n, 3) || y%3 == 2 && x%19 == 0) }},
	{Name: "long", long: true, symbol: all('.')},
	{Name: "longbaffles", long: true, symbol: func(y, x, n int) byte { return floorIf(y%2 == 1 || x == 1+y/2%2*2) }},

	{Name: "nearexit", problem: grid.ProblemFire, symbol: func(y, x, n int) byte { return "G.F"[min(max(y+x-3, 0), 1)+y/(n-2)*x/(n-2)] }},
	{Name: "nearexitfires", problem: grid.ProblemFire,
		symbol: func(y, x, n int) byte { return "G.F"[min(max(y+x-3, 0), 1)+y%11/10*(x%11/10)] }},
	{Name: "pockets", problem: grid.ProblemFire, symbol: pockets(40)},
	{Name: "manypockets", problem: grid.ProblemFire, symbol: pockets(8)},
	{Name: "allfire", problem: grid.ProblemFire, symbol: around('X', all('F'))},

	{Name: "alltreasure", problem: grid.ProblemDoors, symbol: all('G')},
	{Name: "sealedtreasure", problem: grid.ProblemDoors, symbol: around('X', all('G'))},
	{Name: "allkeys", problem: grid.ProblemDoors, symbol: around('G', all('a'))},
	{Name: "treasures", problem: grid.ProblemDoors, symbol: sprinkled(50, 'G')},
	{Name: "doors", problem: grid.ProblemDoors, symbol: sprinkled(100, 'A')},
	{Name: "keys", problem: grid.ProblemDoors, symbol: sprinkled(3, 'b')},
	{Name: "doorrock", problem: grid.ProblemDoors, symbol: rock("ABCDE")},
	{Name: "clearing", problem: grid.ProblemDoors, symbol: func(y, x, n int) byte {
		if y == 2 && x < 6 {
			return byte('a' + x - 1)
		} else if max(y, x) > n/5+6 {
			return "ABCDE"[(y+x)%5]
		}
		return floorIf(max(y, x) != n/5+6)
	}},
}

// AwkwardGrids returns the kinds that a problem has.
func AwkwardGrids(problem grid.Problem) []Awkward {
	kinds := lists.Filter(awkward, func(a Awkward) bool { return a.problem == "" || a.problem == problem })
	for i := range kinds {
		kinds[i].problem = problem
	}
	return kinds
}

// Make returns the grid of about a square's area. Doors always has a treasure, in
// a corner if nowhere else. In Fire, a G beside the border opens an exit.
func (a Awkward) Make(side int) grid.Grid {
	rows := side
	cols := side
	if a.long {
		rows = min(side*side/5, grid.MaxSide)
		cols = 5
	}
	cells := make([]byte, rows*cols)
	wall := Wall(a.problem)
	start := cols + 1
	for i := range cells {
		y := i / cols
		x := i % cols
		if inset(y, x, rows, cols) > 0 {
			cells[i] = a.symbol(y, x, side)
		}
		switch symbol := cells[i]; {
		case symbol == 'S':
			start = i
		case symbol == 0 || symbol == 'X':
			cells[i] = wall
		}
	}
	cells[start] = grid.Start
	if a.problem == grid.ProblemDoors {
		cells[len(cells)-1] = grid.Treasure
		return Make(a.problem, rows, cols, cells)
	}
	for i, symbol := range cells {
		if symbol == 'G' && i/cols == 1 {
			cells[i-cols] = grid.Floor
		}
		if symbol == 'G' || grid.IsKey(symbol) {
			cells[i] = grid.Floor
		}
	}
	cells[start] = grid.Runner
	return Make(a.problem, rows, cols, cells)
}
