package tiled

import "github.com/bfslab/bfslab/internal/kernel"

// worthwhileRun is the shortest walk that beats visiting windows.
const worthwhileRun = 48

// backoff keeps the cost of looking for corridors small where there are none:
// each look that does not pay doubles the visits until the next.
type backoff struct{ wait, penalty int }

func (b *backoff) ready() bool {
	b.wait--
	return b.wait < 0
}

func (b *backoff) report(paid bool) {
	const freeLooks, longestWait = 4, 128 // a bend takes a few looks to get round
	if paid {
		b.penalty = 1
	} else {
		b.penalty = min(2*b.penalty+1, longestWait<<freeLooks)
	}
	b.wait = b.penalty >> freeLooks
}

// passable is 1 for each symbol that can be walked on.
type passable [256]uint8

// A walk is the result of following a corridor.
type walk struct {
	steps   int
	end     point
	deadEnd bool
	// Where the walk was, and how it came there, after its last whole round.
	milestone, milestoneHeading point
}

// follow walks from at, whose one way on is heading, for as long as there is
// just one way on. It stops on a junction or a dead end, before the border, or
// soon after limit steps. With mark, it adds its cells to the Seen planes, and
// takes a cell that is there already for a dead end.
//
// Bends are walked a cell at a time, and straight runs a block at a time.
func (p *planes) follow(at, heading point, open *passable, limit int, mark bool) (w walk) {
	const straightEnough = 3
	cells, cell := p.cells, p.cellOf(at)
	ahead, aside := heading.y*p.cols+heading.x, heading.x*p.cols+heading.y
	steps, straight := 0, 0
	for steps < limit {
		next := at.plus(heading, 1)
		if !p.inland(next) {
			break
		}
		at, cell = next, cell+ahead
		if steps++; steps%stride == 0 {
			w.milestone, w.milestoneHeading = at, heading
		}
		if mark {
			word := &p.block(at)[kernel.Seen+at.colour()][kernel.Slot(at.y)]
			if *word&bitOf(at) != 0 {
				w.deadEnd = true
				break
			}
			*word |= bitOf(at)
		}

		switch open[cells[cell+ahead]] | open[cells[cell+aside]]<<1 | open[cells[cell-aside]]<<2 {
		case 1:
			if straight++; straight < straightEnough {
				continue
			}
			// Stop a cell short, so that the loop looks at the run's last cell.
			if n := p.straightRun(at, heading) - 1; n > 0 {
				if mark {
					p.fillRun(kernel.Seen, at, heading, n)
				}
				if over := (steps + n) % stride; over < n {
					w.milestone, w.milestoneHeading = at.plus(heading, n-over), heading
				}
				at, cell, steps = at.plus(heading, n), cell+n*ahead, steps+n
			}
		case 2:
			heading, ahead, aside = point{heading.x, heading.y}, aside, ahead
		case 4:
			heading, ahead, aside = point{-heading.x, -heading.y}, -aside, -ahead
		case 0:
			w.deadEnd = true
			fallthrough
		default:
			limit = 0
		}
		straight = 0
	}
	w.steps, w.end = steps, at
	return w
}
