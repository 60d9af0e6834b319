package sample

// A Winding is a corridor that goes to and fro, in lanes that are Length cells long:
//
//	. . . . . . .
//	# # # # # # .     Width 1, Period 2
//	. . . . . . .
//	. # # # # # #
type Winding struct {
	Length int
	Width  int // of a lane, and of the turn at its end
	Period int // the rows from the top of one lane to the top of the next
}

// IsFloor reports whether a cell is in the corridor. The first lane starts at row 0 and column 0.
func (w Winding) IsFloor(y, x int) bool {
	if isInLane := y%w.Period < w.Width; isInLane {
		return true
	}
	if turnsOnTheRight := y/w.Period%2 == 0; turnsOnTheRight {
		return x >= w.Length-w.Width
	}
	return x < w.Width
}
