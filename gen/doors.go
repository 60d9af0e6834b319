package gen

import (
	"slices"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

// stageDoors rings the start with doors, one letter after another, as the package comment describes.
// A ring is all the cells at one distance from the start, so there is no way round it.
func (s *sketch) stageDoors() {
	region := s.largestRegion()
	start := s.pick(region)
	var fromStart spread.Field
	s.measure(&fromStart, start)
	s.cells[start] = grid.Start
	distance := func(cell int32) int32 { return fromStart.Distance[cell] }
	firstAt := func(cells []int32, d int32) int {
		i, _ := slices.BinarySearchFunc(cells, d, func(cell, d int32) int { return int(distance(cell) - d) })
		return i
	}

	outside := fromStart.Order[1:]
	furthest := distance(fromStart.Order[len(region)-1])
	letters := min(grid.Letters, int(furthest-2)/2)
	for letter := range max(letters, 0) {
		ring := distance(share(fromStart.Order, 15*(letter+1), 100)[0])
		ring = min(max(ring, distance(outside[0])+1), furthest-2*int32(letters-letter))
		inside := outside[:firstAt(outside, ring)]
		s.cells[s.pick(share(inside, 75, 100))] = grid.FirstKey + byte(letter)
		for range s.below(3) {
			s.cells[s.pick(inside)] = grid.FirstKey + byte(letter)
		}
		end := firstAt(outside, ring+1)
		for _, cell := range outside[len(inside):end] {
			s.cells[cell] = grid.FirstDoor + byte(letter)
		}
		outside = outside[end:]
	}
	if letters > 0 && s.turn%2 == 1 {
		s.cells[outside[0]] = grid.FirstKey + byte(letters-1)
		outside = outside[1:]
	}
	if len(outside) > 0 {
		s.cells[s.pick(share(outside, 50, 100))] = grid.Treasure
	}
}
