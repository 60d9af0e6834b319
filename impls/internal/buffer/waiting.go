package buffer

import "github.com/bfslab/bfslab/grid"

// A Door is a cell, in whatever numbering the solver uses, and its letter from 0.
type Door struct {
	Cell   int32
	Letter byte
}

// WaitingDoors is the slice in which the classic Doors solution keeps the doors that it has touched.
// The solvers from list to unrolled share it, so that they differ in their queues alone. The zero value is empty.
type WaitingDoors struct{ doors, opened []Door }

// Clear empties the list and keeps its memory.
func (l *WaitingDoors) Clear() { l.doors = l.doors[:0] }

// Add puts a door at the end.
func (l *WaitingDoors) Add(cell int32, symbol byte) {
	l.doors = append(l.doors, Door{cell, symbol - grid.FirstDoor})
}

// Open scans the whole list, and removes the doors that miss no key, keeping
// the order of the rest. It returns the removed doors, valid until the next call.
func (l *WaitingDoors) Open(missing *[grid.Letters]int) []Door {
	doors, locked := l.doors, 0
	l.opened = l.opened[:0]
	for _, door := range doors {
		if missing[door.Letter] > 0 {
			doors[locked] = door
			locked++
		} else {
			l.opened = append(l.opened, door)
		}
	}
	l.doors = doors[:locked]
	return l.opened
}
