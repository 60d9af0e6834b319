package gen

import "github.com/bfslab/bfslab/grid"

// inferno sets a quarter of the cells alight, around a clearing with the runner
// in its middle. In every other case the clearing takes in the open border.
func inferno(s *sketch) {
	radius := min(s.Rows, s.Cols)/8 + 2
	startRow, startCol := s.Rows/2, s.Cols/2
	if s.turn%2 == 0 {
		startRow = max(radius/2-1, 1)
	}
	for row := range s.Rows {
		for col := range s.Cols {
			*s.at(row, col) = floor
			if s.chance(25) && abs(row-startRow)+abs(col-startCol) > radius {
				*s.at(row, col) = grid.Flame
			}
		}
	}
	*s.at(startRow, startCol) = grid.Runner
}

// doorchain is a winding corridor with a door every few steps, each of which
// costs list a round, and doors E in its walls, which every round scans again.
// The last key e lies at the corridor's end; in every other case it is walled in.
func doorchain(s *sketch) {
	const chainGap, lockedGap = 16, 24
	s.wind(s.Rows, s.Cols, s.at)
	path := s.largestRegion() // in order along the corridor
	for i, cell := range path[:len(path)-2] {
		switch {
		case i == 0:
			s.cells[cell] = grid.Start
		case i <= 4:
			s.cells[cell] = grid.FirstKey + byte(i-1)
		case i%chainGap == 0:
			s.cells[cell] = grid.FirstDoor + byte(i/chainGap%4)
		}
		if above := int(cell) - s.Cols; i%lockedGap == lockedGap/2 && s.cells[above] == wall {
			s.cells[above] = 'E'
		}
	}
	end := path[len(path)-3:]
	s.cells[end[0]], s.cells[end[1]], s.cells[end[2]] = 'e', 'E', grid.Treasure
	if s.turn%2 == 1 {
		*s.at(s.Rows-1, 0), *s.at(s.Rows-2, 0) = 'e', wall
	}
}
