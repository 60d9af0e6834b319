package gen

// Every terrain leaves the border as wall, and has some floor.

func scatter(wallPercent int) func(*sketch) {
	return func(s *sketch) {
		for row := 1; row < s.Rows-1; row++ {
			for col := 1; col < s.Cols-1; col++ {
				if !s.chance(wallPercent) {
					*s.at(row, col) = floor
				}
			}
		}
		*s.at(s.Rows/2, s.Cols/2) = floor
	}
}

// rooms divides the grid by walls 8 to 24 cells apart (less in a small grid),
// with one doorway between most neighbouring rooms.
func rooms(s *sketch) {
	partition := func(length int) []int {
		least := min(8, length/5+2)
		walls := []int{0}
		for {
			next := walls[len(walls)-1] + least + s.below(min(2*least, length/5)+1)
			if next > length-3 {
				return append(walls, length-1)
			}
			walls = append(walls, next)
		}
	}
	horizontal, vertical := partition(s.Rows), partition(s.Cols)
	for i, top := range horizontal[:len(horizontal)-1] {
		for j, left := range vertical[:len(vertical)-1] {
			bottom, right := horizontal[i+1], vertical[j+1]
			for row := top + 1; row < bottom; row++ {
				for col := left + 1; col < right; col++ {
					*s.at(row, col) = floor
				}
			}
			// A room lacks at most one of these two, so all rooms are connected.
			lacks := s.below(8)
			if top > 0 && (lacks != 0 || left == 0) {
				*s.at(top, left+1+s.below(right-left-1)) = floor
			}
			if left > 0 && (lacks != 1 || top == 0) {
				*s.at(top+1+s.below(bottom-top-1), left) = floor
			}
		}
	}
}

var headings = [4]struct{ row, col int }{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}

// canDig reports whether (row, col) is wall and not on or past the border.
func (s *sketch) canDig(row, col int) bool {
	return row > 0 && col > 0 && row < s.Rows-1 && col < s.Cols-1 && *s.at(row, col) == wall
}

// maze digs by depth-first search, which gives long, twisting passages.
func maze(s *sketch) {
	path := []int32{int32(s.Cols + 1)}
	*s.at(1, 1) = floor
	for len(path) > 0 {
		row, col := int(path[len(path)-1])/s.Cols, int(path[len(path)-1])%s.Cols
		ways := make([]int, 0, len(headings))
		for i, h := range headings {
			if s.canDig(row+2*h.row, col+2*h.col) {
				ways = append(ways, i)
			}
		}
		if len(ways) == 0 {
			path = path[:len(path)-1]
			continue
		}
		h := headings[ways[s.below(len(ways))]]
		*s.at(row+h.row, col+h.col), *s.at(row+2*h.row, col+2*h.col) = floor, floor
		path = append(path, int32((row+2*h.row)*s.Cols+col+2*h.col))
	}
}

func corridor(s *sketch) {
	// Each layout meets each of the three endings in turn.
	switch (s.turn + s.turn/3) % 3 {
	case 0:
		s.wind(s.Rows, s.Cols, s.at)
	case 1:
		s.wind(s.Cols, s.Rows, func(across, along int) *byte { return s.at(along, across) })
	default:
		s.spiral()
	}
}

// wind digs lanes to and fro. Each turns a little short of the side, by chance.
func (s *sketch) wind(width, length int, at func(across, along int) *byte) {
	along := 1
	for lane := 1; lane < width-1; lane += 2 {
		end, step := length-2-s.below(length/8+1)/2, 1
		if lane%4 == 3 {
			end, step = length-1-end, -1
		}
		for ; along != end; along += step {
			*at(lane, along) = floor
		}
		if *at(lane, end) = floor; lane+2 < width-1 {
			*at(lane+1, end) = floor
		}
	}
}

func (s *sketch) spiral() {
	row, col := 1, 1
	*s.at(row, col) = floor
	for turn, dug := 0, true; dug; turn++ {
		h := headings[turn%4]
		for dug = false; s.canDig(row+2*h.row, col+2*h.col); dug = true {
			*s.at(row+h.row, col+h.col) = floor
			row, col = row+2*h.row, col+2*h.col
			*s.at(row, col) = floor
		}
	}
}
