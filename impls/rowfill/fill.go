package rowfill

// fill returns the runs of open that hold a seed. The seeds are part of open.
//
//	open          0 1 1 1 1 0 1 1     low bits on the right
//	seeds         0 0 0 1 0 0 0 0
//	open + seeds  1 0 0 0 1 0 1 1     the carry clears the run from the seed up
//
// No addition carries downwards, so that way it shifts by 1, 2, 4 and so on: a
// Kogge-Stone fill, as in chess programs. Among walls most runs end within
// eight cells, so the longer shifts are seldom needed.
func fill(open, seeds uint64) uint64 {
	cells := seeds | open&^(open+seeds)
	cells |= cells >> 1 & open
	runs := open & (open >> 1) // the cells that start a run of 2, and later of 4, 8...
	cells |= cells >> 2 & runs
	runs &= runs >> 2
	cells |= cells >> 4 & runs
	if cells>>1&open&^cells == 0 {
		return cells
	}
	runs &= runs >> 4
	cells |= cells >> 8 & runs
	runs &= runs >> 8
	cells |= cells >> 16 & runs
	runs &= runs >> 16
	return cells | cells>>32&runs
}
