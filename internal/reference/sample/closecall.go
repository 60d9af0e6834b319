package sample

import (
	"bytes"
	"math/rand/v2"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// CloseCall returns two patchworks that differ by one key or one minute: the
// first can be solved, and the second cannot. A search that misses one cell, or
// meets one twice, is then likely to be wrong. Each side must be at least 24.
func CloseCall(random *rand.Rand, problem grid.Problem, rows, cols int) [2]grid.Grid {
	furnish := (*patchwork).closeRace
	if problem == grid.ProblemDoors {
		furnish = (*patchwork).closeKeys
	}
	// Most patchworks have the room that is needed.
	for range 1000 {
		p := newPatchwork(random, rows, cols, Wall(problem))
		if unsolvable := furnish(p); unsolvable != nil {
			return [2]grid.Grid{Make(problem, rows, cols, p.cells), Make(problem, rows, cols, unsolvable)}
		}
	}
	panic("no patchwork of this size has room for a close call")
}

func (p *patchwork) shape() spread.Shape { return spread.Shape{Rows: p.rows, Cols: p.cols} }

func (p *patchwork) oneOf(cells []int32) int32 { return cells[p.random.IntN(len(cells))] }

// closeRace opens one exit, which the fire reaches a minute after the runner. It
// returns the cells with a fire that is a minute earlier, or nil if there is no room.
func (p *patchwork) closeRace() []byte {
	row := 1 + p.random.IntN(p.rows-2)
	col := 1 + p.random.IntN(p.cols-2)
	exit := int32([]int{col, (p.rows-1)*p.cols + col, row * p.cols, (row+1)*p.cols - 1}[p.random.IntN(4)])
	p.cells[exit] = grid.Floor
	var fromExit spread.Field
	fromExit.Fill(p.shape(), p.cells, grid.FireWall, exit)
	reached := len(fromExit.Order)
	if reached < len(p.cells)/8 {
		return nil
	}
	runner := p.oneOf(fromExit.Order[reached/4:])
	var asFar, oneFurther, further []int32
	for _, cell := range fromExit.Order {
		switch lead := fromExit.Distance[cell] - fromExit.Distance[runner]; {
		case lead == 0 && cell != runner:
			asFar = append(asFar, cell)
		case lead == 1:
			oneFurther = append(oneFurther, cell)
		case lead > 1:
			further = append(further, cell)
		}
	}
	if len(asFar) == 0 || len(further) == 0 {
		return nil
	}
	p.cells[runner] = grid.Runner
	for range logUniform(p.random, 1, 100) - 1 {
		p.cells[p.oneOf(further)] = grid.Flame
	}
	inTime := bytes.Clone(p.cells)
	inTime[p.oneOf(asFar)] = grid.Flame
	p.cells[p.oneOf(oneFurther)] = grid.Flame
	return inTime
}

// closeKeys puts doors in the doorways, fences a treasure with E, and scatters e
// within reach. It returns the cells with one more e, walled in, or nil if there is no room.
func (p *patchwork) closeKeys() []byte {
	const lastLetter = grid.Letters - 1
	for _, doorway := range p.doorways {
		if p.random.IntN(4) > 0 {
			p.cells[doorway] = grid.FirstDoor + byte(p.random.IntN(lastLetter))
		}
	}
	treasure := (2+p.random.IntN(p.rows-4))*p.cols + 2 + p.random.IntN(p.cols-4)
	p.cells[treasure] = grid.Treasure
	for cell := range p.shape().Neighbours(treasure) {
		p.cells[cell] = grid.FirstDoor + lastLetter
	}
	start := p.random.IntN(len(p.cells))
	if p.cells[start] != grid.Floor {
		return nil
	}
	p.cells[start] = grid.Start

	// A letter's keys lie where the letters before it lead.
	reach := &reach{patchwork: p, seen: make([]bool, len(p.cells))}
	reach.spread(int32(start))
	for letter := range byte(lastLetter) {
		for range logUniform(p.random, 1, 4) {
			p.putOnFloor(p.oneOf(reach.cells), grid.FirstKey+letter)
		}
		if !bytes.Contains(p.cells, []byte{grid.FirstKey + letter}) {
			return nil
		}
		reach.open(letter)
	}
	if len(reach.doors[lastLetter]) == 0 || len(reach.cells) < len(p.cells)/8 {
		return nil
	}
	for range logUniform(p.random, 1, len(reach.cells)/8) {
		p.putOnFloor(p.oneOf(reach.cells), grid.FirstKey+lastLetter)
	}
	besideDoors := p.random.IntN(4) // in three
	for _, door := range slices.Concat(reach.doors[:lastLetter]...) {
		for cell := range p.shape().Neighbours(int(door)) {
			if p.random.IntN(3) < besideDoors {
				p.putOnFloor(int32(cell), grid.FirstKey+lastLetter)
			}
		}
	}
	if !bytes.Contains(p.cells, []byte{grid.FirstKey + lastLetter}) {
		return nil
	}
	walledIn := bytes.Clone(p.cells)
	walledIn[0] = grid.FirstKey + lastLetter
	return walledIn
}

func (p *patchwork) putOnFloor(cell int32, symbol byte) {
	if p.cells[cell] == grid.Floor {
		p.cells[cell] = symbol
	}
}

// A reach is the cells that can be walked to, as the letters open in turn.
type reach struct {
	*patchwork
	cells  []int32
	doors  [grid.Letters][]int32 // those that have been touched
	opened byte                  // the number of letters
	seen   []bool
}

func (r *reach) open(letter byte) {
	r.opened = letter + 1
	r.spread(r.doors[letter]...)
}

func (r *reach) spread(from ...int32) {
	head := len(r.cells)
	for r.cells = append(r.cells, from...); head < len(r.cells); head++ {
		for next := range r.shape().Neighbours(int(r.cells[head])) {
			symbol := r.patchwork.cells[next]
			if r.seen[next] || symbol == grid.DoorsWall {
				continue
			}
			r.seen[next] = true
			if letter := symbol - grid.FirstDoor; grid.IsDoor(symbol) && letter >= r.opened {
				r.doors[letter] = append(r.doors[letter], int32(next))
			} else {
				r.cells = append(r.cells, int32(next))
			}
		}
	}
}
