package gen

import (
	"slices"

	"github.com/bfslab/bfslab/internal/reference/spread"
)

// mostlyOpen stands for a number of exits: most of the border.
const mostlyOpen = -1

// A tunnel is a straight way out from a cell that starts with a wall.
type tunnel struct{ from, step, length int }

// tunnels returns the shortest ways out from the cells that fromStart reached,
// in the order of their distance from the start.
func (s *sketch) tunnels(fromStart *spread.Field) []tunnel {
	var found []tunnel
	shortest := s.Rows + s.Cols
	for _, cell := range fromStart.Order {
		row, col := int(cell)/s.Cols, int(cell)%s.Cols
		for _, t := range [4]tunnel{
			{int(cell), -s.Cols, row}, {int(cell), s.Cols, s.Rows - 1 - row},
			{int(cell), -1, col}, {int(cell), 1, s.Cols - 1 - col},
		} {
			if t.length > 0 && t.length <= shortest+1 && s.cells[t.from+t.step] == wall {
				shortest = min(shortest, t.length)
				found = append(found, t)
			}
		}
	}
	// Allow one more than the least: a maze of even size has a double wall on two sides.
	return slices.DeleteFunc(found, func(t tunnel) bool { return t.length > shortest+1 })
}

// digExits opens count exits, none nearer to the start than the given
// percentage of its region, where the terrain allows.
func (s *sketch) digExits(fromStart *spread.Field, count, beyondPercent int) {
	tunnels := s.tunnels(fromStart)
	if count == mostlyOpen {
		for cell := range s.cells {
			if s.OnBorder(cell) && s.chance(85) {
				s.cells[cell] = floor
			}
		}
		count = 1 // one is sure to be connected
	}
	far := fromStart.Distance[share(fromStart.Order, beyondPercent, 100)[0]]
	first := slices.IndexFunc(tunnels, func(t tunnel) bool { return fromStart.Distance[t.from] >= far })
	choices := min(max(4*count, len(tunnels)/10), len(tunnels))
	if first < 0 || first+choices > len(tunnels) {
		first = len(tunnels) - choices
	}
	for range count {
		s.dig(tunnels[first+s.below(choices)])
	}
}

func (s *sketch) dig(t tunnel) {
	for i := 1; i <= t.length; i++ {
		if cell := &s.cells[t.from+i*t.step]; *cell == wall {
			*cell = floor
		}
	}
}

// exitsAmong returns the cells that are on the border, in the same order.
func (s *sketch) exitsAmong(cells []int32) []int32 {
	var exits []int32
	for _, cell := range cells {
		if s.OnBorder(int(cell)) {
			exits = append(exits, cell)
		}
	}
	return exits
}
