package tiled

// A spot is a point and its cell in one word, so that one addition moves both:
// y and x have 17 bits each, above the cell's 28.
type spot int64

func spotOf(at point, cell int) spot { return spot(at.y)<<45 + spot(at.x)<<28 + spot(cell) }
func (s spot) point() point          { return point{int(s >> 45), int(s >> 28 & (1<<17 - 1))} }
func (s spot) cell() int             { return int(s & (1<<28 - 1)) }

// straightEnough steps without a bend make it worth looking for a straight run.
const straightEnough = 4

// A walker follows a corridor a cell at a time, reading the grid's own bytes.
type walker struct {
	cells            []byte
	open             *passable
	at, ahead, aside spot
	straight         int   // steps since the last bend
	ways             int   // on from at: 0, 1, or 2 for any more
	met              uint8 // notable or more, if the last walk passed anything notable
	trail            [stride]spot
}

func (w *walker) place(p *planes, at, heading point) {
	w.at = spotOf(at, p.cellOf(at))
	w.ahead = spotOf(heading, heading.y*p.cols+heading.x)
	w.aside = spotOf(point{heading.x, heading.y}, heading.x*p.cols+heading.y)
}

// walk takes from 1 to most steps, none of which may reach the border, and
// returns them. It holds no call, so that its variables stay in registers.
func (w *walker) walk(most int) []spot {
	cells, open, at, ahead, aside := w.cells, w.open, w.at, w.ahead, w.aside
	n, bend := 0, -w.straight
	w.met = 0
	for n < most {
		at += ahead
		w.trail[n&(stride-1)] = at
		n++
		ways := open[cells[(at+ahead).cell()]] + 2*open[cells[(at+aside).cell()]] + 4*open[cells[(at-aside).cell()]]
		if ways >= notable {
			w.met, ways = notable, ways%notable
		}
		if ways == 1 {
			if n-bend < straightEnough {
				continue
			}
			break
		}
		if bend = n; ways == 2 {
			ahead, aside = aside, ahead
		} else if ways == 4 {
			ahead, aside = -aside, ahead
		} else {
			w.ways = min(int(ways), 2)
			break
		}
	}
	w.at, w.ahead, w.aside, w.straight = at, ahead, aside, n-bend
	return w.trail[:n]
}
