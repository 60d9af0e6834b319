package flood

// fillRuns returns the runs of free that hold a seed. The seeds are part of free.
//
//	free          0 1 1 1 1 0 1 1     low bits on the right
//	seeds         0 0 0 1 0 0 0 0
//	free + seeds  1 0 0 0 1 0 1 1     the carry clears the run from the seed up
//
// No addition carries downwards, so that way it shifts by 1, 2 and 4, and stops
// seven cells below a seed. fillLongRuns goes all the way.
func fillRuns(free, seeds uint64) uint64 {
	seeds |= free &^ (free + seeds)
	seeds |= seeds >> 1 & free
	free &= free >> 1
	seeds |= seeds >> 2 & free
	free &= free >> 2
	seeds |= seeds >> 4 & free
	return seeds
}

// fillLongRuns finishes the work of fillRuns.
func fillLongRuns(free, seeds uint64) uint64 {
	free &= free >> 1
	free &= free >> 2
	free &= free >> 4
	seeds |= seeds >> 8 & free
	free &= free >> 8
	seeds |= seeds >> 16 & free
	return seeds | seeds>>32&free&(free>>16)
}
