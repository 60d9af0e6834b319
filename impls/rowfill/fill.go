package rowfill

// fill returns the runs of open that hold a seed. The seeds are part of open.
//
//	open          0 1 1 1 1 0 1 1     low bits on the right
//	seeds         0 0 0 1 0 0 0 0
//	open + seeds  1 0 0 0 1 0 1 1     the carry clears the run from the seed up
//
// No addition carries downwards, so that way it shifts by 1, 2 and 4: a
// Kogge-Stone fill, as in chess programs. That stops seven cells below a seed,
// which among walls is nearly always enough. fillFurther goes all the way.
func fill(open, seeds uint64) uint64 {
	cells := seeds | open&^(open+seeds)
	cells |= cells >> 1 & open
	open &= open >> 1 // the cells that start a run of 2, and then of 4
	cells |= cells >> 2 & open
	open &= open >> 2
	return cells | cells>>4&open
}

// fillFurther finishes the work of fill, with shifts of 8, 16 and 32.
func fillFurther(open, cells uint64) uint64 {
	open &= open >> 1
	open &= open >> 2
	open &= open >> 4
	cells |= cells >> 8 & open
	open &= open >> 8
	cells |= cells >> 16 & open
	open &= open >> 16
	return cells | cells>>32&open
}
