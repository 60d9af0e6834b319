package oracle

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/bfslab/bfslab/grid"
)

// move returns the cell after one of the steps U, D, L and R.
func move(g grid.Grid, cell int, step byte) (int, error) {
	row := cell / g.Cols()
	col := cell % g.Cols()
	switch step {
	case 'U':
		row--
	case 'D':
		row++
	case 'L':
		col--
	case 'R':
		col++
	default:
		return 0, fmt.Errorf("%+q is not one of U, D, L and R", []byte{step})
	}
	if row < 0 || row >= g.Rows() || col < 0 || col >= g.Cols() {
		return 0, errors.New("it leaves the grid")
	}
	return row*g.Cols() + col, nil
}

// ReplayEscape checks that steps take the runner to a border cell unburnt. It
// takes time in proportion to the grid and the steps.
func ReplayEscape(g *grid.Fire, steps string) error {
	cells := bytes.Clone(g.Cells())
	var front []int
	for i, symbol := range cells {
		if symbol == 'F' {
			front = append(front, i)
		}
	}
	at := bytes.IndexByte(cells, 'J')
	for i := range len(steps) {
		var lit []int
		for _, cell := range front {
			for _, step := range []byte("UDLR") {
				if next, err := move(g, cell, step); err == nil && cells[next] != '#' && cells[next] != 'F' {
					cells[next] = 'F'
					lit = append(lit, next)
				}
			}
		}
		front = lit
		var err error
		at, err = move(g, at, steps[i])
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		} else if cells[at] == '#' {
			return fmt.Errorf("step %d runs into a wall", i+1)
		} else if cells[at] == 'F' {
			return fmt.Errorf("step %d runs into the fire", i+1)
		}
	}
	row := at / g.Cols()
	col := at % g.Cols()
	if row > 0 && row < g.Rows()-1 && col > 0 && col < g.Cols()-1 {
		return errors.New("the path does not end on the border")
	}
	return nil
}

// ReplayTreasure checks that steps lead from the start to a treasure, and
// through no door before all its keys are collected.
func ReplayTreasure(g *grid.Doors, steps string, keylessOpen bool) error {
	cells := bytes.Clone(g.Cells())
	var total, collected [256]int
	for _, symbol := range cells {
		total[symbol]++
	}
	at := bytes.IndexByte(cells, 'S')
	for i := range len(steps) {
		var err error
		at, err = move(g, at, steps[i])
		if err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
		switch symbol := cells[at]; {
		case symbol == 'X':
			return fmt.Errorf("step %d runs into a wall", i+1)
		case 'a' <= symbol && symbol <= 'e':
			collected[symbol]++
			cells[at] = '.'
		case 'A' <= symbol && symbol <= 'E':
			key := symbol - 'A' + 'a'
			lacksKeys := collected[key] < total[key]
			neverOpens := total[key] == 0 && !keylessOpen
			if lacksKeys || neverOpens {
				return fmt.Errorf("step %d runs into the locked door %c", i+1, symbol)
			}
		}
	}
	if cells[at] != 'G' {
		return errors.New("the walk does not end on a treasure")
	}
	return nil
}
