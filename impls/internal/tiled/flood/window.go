package flood

import (
	"math/bits"
	"slices"

	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// A rim is what a flood reached of one side of its window. Those cells are left
// open, so that a later window that takes them shows that they need no visit.
type rim struct {
	cells       uint64 // a split word, or a bit for each row; 0 for a window that stopped early
	word        int32  // the side's first cell is column x of this
	x           uint8
	down, right int8 // the way out of the window
	lean        uint8
}

// A window has more room ahead of a rim than behind it, by its lean: little for a
// thin flood, which turns back, and much for a wide one.
const (
	thinLean, wideLean = 6, 24
	wideFlood          = 640 // cells gained in a window
)

// floodWindows floods about limit windows, or until it has found a treasure or
// the last key of a letter.
func (e *Engine) floodWindows(limit int) {
	for limit += e.work.Visits; e.work.Visits < limit && e.goesOn(); {
		switch q := &e.words; {
		case q.Len() > 0:
			word := int(q.Cells[q.Head])
			for q.Head+1 < q.Tail && e.seeds[word]&e.Open[word] == 0 {
				q.Head, e.seeds[word] = q.Head+1, 0
				word = int(q.Cells[q.Head])
			}
			if cells := e.seeds[word] & e.Open[word]; cells != 0 {
				e.visit(&rim{cells: cells, word: int32(word)})
			}
			if e.seeds[word]&e.Open[word] == 0 {
				q.Head, e.seeds[word] = q.Head+1, 0
			}
		case e.nextRim < len(e.rims):
			r := e.rims[e.nextRim]
			if e.nextRim++; r.cells == 0 {
				e.floodWindow(int(r.word), int(r.x))
			}
			for e.trim(&r) {
				e.visit(&r)
			}
		default:
			return
		}
	}
}

// trim drops a rim's first cells, up to one that is open, and reports whether there is one.
func (e *Engine) trim(r *rim) bool {
	open, cells := e.Open[r.word:], r.cells
	if r.right == 0 {
		cells &= kernel.Cut(open[0], open[e.Strip], int(r.x/2))
	} else {
		for column, bit := (*[64]uint64)(open), e.bitOf(int(r.x)); cells != 0 && column[bits.TrailingZeros64(cells)&63]&bit == 0; {
			cells &= cells - 1
		}
	}
	r.cells = cells
	return cells != 0
}

// visit floods a window around a trimmed rim's first cell, and as much of the rest as fits.
func (e *Engine) visit(r *rim) {
	const half = tileCols / 2
	word, x, lean := int(r.word), int(r.x), int(r.lean)
	var top, left int
	if r.right == 0 {
		pairs := uint32(r.cells | r.cells>>32)
		first := 2 * bits.TrailingZeros32(pairs)
		top, left = word-half+lean*int(r.down), x+min(first/2+bits.Len32(pairs)-half, first-2)
		x += first + int(^r.cells>>(first/2)&1)
	} else {
		first := bits.TrailingZeros64(r.cells)
		top, left = word+min((first+bits.Len64(r.cells))/2-half, first-1), x-half+lean*int(r.right)
		word += first
	}
	// The first cell may be reachable only along the rim.
	e.Open[word+x/tileCols*e.Strip] &^= e.bitOf(x)
	e.floodWindow(top+left>>6*e.Strip, left&(tileCols-2))
}

// floodWindow floods the window whose top left cell is an even column of a word,
// and queues what it reaches of the rim.
func (e *Engine) floodWindow(word, x int) {
	const lastRow = kernel.FloodRows - 1
	all := *e.stateOf(word)
	if all&windowNeeded == 0 {
		all = e.needWindow(word)
	}
	var got kernel.Flooded
	// A treasure may lie close by, so never run far ahead of the work so far.
	e.Flood(word, x/2, 16+e.work.Cells/8, &got)
	e.work.Visits, e.work.WindowSteps, e.work.Cells = e.work.Visits+1, e.work.WindowSteps+got.Steps, e.work.Cells+got.Cells

	if len(e.rims)+5 > cap(e.rims) {
		e.rims = slices.Grow(e.rims[:copy(e.rims, e.rims[e.nextRim:])], 256+len(e.rims)-e.nextRim)
		e.nextRim = 0
	}
	if !got.Finished {
		e.rims = append(e.rims, rim{word: int32(word), x: uint8(x)})
	}
	last, lean := x+tileCols-1, uint8(thinLean)
	if got.Cells > wideFlood {
		lean = wideLean
	}
	e.addRim(got.Top, word, x, -1, 0, lean)
	e.addRim(got.Bottom, word+lastRow, x, 1, 0, lean)
	e.addRim(ends(got.Left), word, x, 0, -1, lean)
	e.addRim(ends(got.Right), word+last/tileCols*e.Strip, last%tileCols, 0, 1, lean)
	if all&windowHasPrizes == 0 {
		return
	}
	for _, top := range [2]int{word, word + e.Strip} {
		for first := top; first <= top+kernel.FloodRows; first += tileRows {
			if *e.stateOf(first)&hasPrizes != 0 {
				e.collect(first)
			}
		}
	}
}

// needWindow needs the tiles of every window that starts in a word's, and returns its state.
func (p *planes) needWindow(word int) state {
	s := windowNeeded
	for _, top := range [2]int{word, word + p.Strip} {
		for first := top; first <= top+kernel.FloodRows; first += tileRows {
			if p.need(first); *p.stateOf(first)&hasPrizes != 0 {
				s |= windowHasPrizes
			}
		}
	}
	*p.stateOf(word) |= s
	return s
}

// ends keeps the first cell of each run, which leads to the rest, and the very last.
func ends(cells uint64) uint64 { return cells&^(cells<<1) | cells&(1<<63>>bits.LeadingZeros64(cells)) }

// addRim queues a rim if it has any cells, with no branch to mispredict. There is room.
func (e *Engine) addRim(cells uint64, word, x int, down, right int8, lean uint8) {
	n := len(e.rims)
	r := &e.rims[:n+1][n]
	r.cells, r.word, r.x, r.down, r.right, r.lean = cells, int32(word), uint8(x), down, right, lean
	e.rims = e.rims[:n+int((cells|-cells)>>63)]
}
