package race

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file plays the first minute on new planes, after which the runner stands
// on colour 0. Only that colour is kept, but a fire on colour 0 is on colour 1
// after a minute. Such a fire waits for the minute instead. That changes no
// result: its arrival times and the runner's differ by an odd number, so where
// it came first it now comes first or ties, and it wins ties.

var directions = [4]point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

// start plays the first minute for one cell of a frontier.
func (w *windows) start(at point) {
	if w.colour(at) == 0 {
		w.claim(at)
		return
	}
	for _, d := range &directions {
		next := point{at.y + d.y, at.x + d.x}
		if uint(next.y) < uint(w.Rows) && uint(next.x) < uint(w.Cols) && w.isFloor(next) {
			w.claim(next)
		}
	}
}

// claim adds a cell of colour 0 to the new frontier, unless it is taken.
func (w *windows) claim(at point) {
	word, bit := w.locate(at)
	w.pack(word / blockWords)
	if taken := &w.plane(kernel.Taken)[word]; *taken&bit == 0 {
		*taken |= bit
		w.plane(kernel.Front)[word] |= bit
		if bit&kernel.LeftHalf != 0 {
			word -= w.Strip
		}
		w.note(word, 1)
	}
}

// startAllFires is start for every fire of the text at once. It packs those of
// colour 0 into Taken, and borrows Front for the others.
func (w *windows) startAllFires() {
	w.inReadingOrder(func(block int) {
		w.pack(block)
		w.packSymbol(kernel.Taken, block*blockWords, w.corner(block*blockWords), grid.Flame)
	})
	const (
		evenRows    = 0x0000ffff0000ffff
		first, last = kernel.EachRow & evenRows, kernel.EachRow << 15 &^ evenRows
	)
	floor, taken, front := w.plane(kernel.Floor0), w.plane(kernel.Taken), w.plane(kernel.Front)
	for i := 1; i < w.Plane-1; i++ {
		fires := front[i]
		if fires == 0 {
			continue
		}
		beside := fires&evenRows<<1&evenRows | fires&^evenRows>>1&^evenRows
		taken[i] |= (fires | beside | fires<<16 | fires>>16) & floor[i]
		taken[i-1] |= fires << 48 & floor[i-1]
		taken[i+1] |= fires >> 48 & floor[i+1]
		taken[i-w.Strip] |= fires << 15 & last & floor[i-w.Strip]
		if i+w.Strip < w.Plane {
			taken[i+w.Strip] |= fires >> 15 & first & floor[i+w.Strip]
		}
	}
	copy(front, taken)
	for i := 0; i < w.Plane-w.Strip; i += blockWords {
		var words uint64
		for j := range blockWords {
			words |= min(front[i+j]&^kernel.LeftHalf|front[i+j+w.Strip]&kernel.LeftHalf, 1) << j
		}
		if words != 0 {
			w.note(i, words)
		}
	}
}
