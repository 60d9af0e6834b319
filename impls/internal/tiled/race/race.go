package race

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
)

// The two racers.
const (
	fire = iota
	runner
)

// Options are the ideas that the engine adds to visiting windows.
type Options struct {
	// SkipRuns lets the queue take a steady frontier, and send it along channels.
	SkipRuns bool
	// Prices, unless zero, let the queue take any frontier that it moves for less.
	Prices Prices
}

// Work counts what a search did. Steps are the queue's.
type Work struct{ Blocks, Visits, Steps, HandOvers int }

// Engine solves Fire. The zero value is ready to use.
type Engine struct {
	windows windows
	queue   queue
	account thin.Account
	grid    *grid.Fire
	Options
	minute   int
	patience int // a frontier that keeps its width for so many rounds is tried in the queue
	work     Work
}

// A verdict is how a stretch of the race ended.
type verdict uint8

const (
	handOver verdict = iota
	escaped          // at Engine.minute
	trapped
)

const firstPatience = 2

// Work returns the counts of the last search.
func (e *Engine) Work() Work { return e.work }

// Escape returns the least minutes in which the runner leaves the grid.
func (e *Engine) Escape(g *grid.Fire, options Options) (minutes int, ok bool) {
	if e.work = (Work{}); g.OnBorder(g.Start()) {
		return 1, true
	}
	e.grid, e.Options, e.minute, e.patience = g, options, 0, firstPatience
	e.windows.blocks, e.queue.Steps = 0, 0
	end := handOver
	if e.openAccount() {
		e.startWindows()
		end = e.raceInWindows()
	} else {
		e.startQueue()
	}
	for end == handOver {
		if end = e.raceInQueue(); end == handOver {
			end = e.raceInWindows()
		}
	}
	e.work.Blocks, e.work.Steps = e.windows.blocks, e.queue.Steps
	e.grid, e.windows.Cells = nil, nil // the grid is the caller's
	if end == trapped {
		return 0, false
	}
	return e.minute, true
}

// cellsPerFire is where packing the fires becomes cheaper than placing each.
const cellsPerFire = 128

func (e *Engine) startWindows() {
	g, w := e.grid, &e.windows
	pointOf := func(cell int32) point {
		row := int(uint32(cell) / uint32(g.Cols()))
		return point{row, int(cell) - row*g.Cols()}
	}
	start := pointOf(int32(g.Start()))
	w.reset(thin.TextOf(g), start)
	if len(g.Fires()) > len(g.Cells())/cellsPerFire {
		w.startAllFires()
	} else {
		for _, cell := range g.Fires() {
			w.start(pointOf(cell))
		}
	}
	w.cover(&w.frontier[fire])
	w.start(start)
	w.cover(&w.frontier[runner])
	e.minute = 1
}

func (e *Engine) startQueue() {
	e.resumeQueue()
	q, fires := &e.queue, e.grid.Fires()
	flames := &q.Frontier[fire]
	flames.Reserve(len(fires))
	for i, cell := range fires {
		flames.Cells[i] = q.Index(cell)
	}
	flames.Tail = len(fires)
	q.Add(runner, q.Index(int32(e.grid.Start())))
}

func (e *Engine) resumeQueue() {
	q := &e.queue
	if e.account.Resume(&q.Queue) {
		q.Copy(e.grid, padded.Outside)
		q.Cells[q.Index(int32(e.grid.Start()))] = mark
	}
	q.Wall, q.Mark, q.Minute = grid.FireWall, mark, e.minute
}

// raceInWindows plays rounds until the race ends or the queue should have it.
func (e *Engine) raceInWindows() verdict {
	w := &e.windows
	flames, steps := &w.frontier[fire], &w.frontier[runner]
	for steady, width, blocks := 0, 0, w.blocks; ; e.minute += roundSteps {
		if depth := w.depthOnRamps(); depth >= 0 {
			e.minute += 1 - depth
			return escaped
		}
		if steps.cells == 0 {
			return trapped
		}
		before := width
		width, steady = flames.cells+steps.cells, steady+1
		if 4*max(width-before, before-width) > width { // the counts are rough
			steady = 0
		}
		visits := len(flames.short) + len(flames.tall) + len(steps.short) + len(steps.tall)
		if e.wantsWalk(width, visits) {
			for at := range w.cellsOf(steps, packed) {
				e.account.Walk(w.Text, at.y, at.x)
				break
			}
		}
		if e.SkipRuns && steady >= e.patience && width <= thin.WidestToSkip && e.account.IsRegular() {
			e.patience *= 2
			e.handToQueue()
			e.account.Postpone(&e.queue.Queue) // a wide front must settle before it can skip
			return handOver
		}
		if !e.affordsRound(width, visits, w.blocks-blocks) {
			break
		}
		w.expect(width * roundSteps)
		blocks, e.work.Visits = w.blocks, e.work.Visits+visits
		w.play(fire)
		w.play(runner)
	}
	e.handToQueue()
	return handOver
}

// handToQueue gives the queue the frontier, and marks the taken cells two steps
// from it. No search gets behind those, so it needs no older marks.
func (e *Engine) handToQueue() {
	w, q := &e.windows, &e.queue
	e.resumeQueue()
	e.work.HandOvers++
	for who := range w.frontier {
		for at := range w.cellsOf(&w.frontier[who], packed) {
			if w.beyond(at) > 0 {
				continue
			}
			q.Add(who, q.CellOf(at.y, at.x))
			for _, d := range &[8]point{{-2, 0}, {-1, -1}, {-1, 1}, {0, -2}, {0, 2}, {1, -1}, {1, 1}, {2, 0}} {
				if near := (point{at.y + d.y, at.x + d.x}); w.isTaken(near) && w.beyond(near) <= 0 {
					q.Cells[q.CellOf(near.y, near.x)] = mark
				}
			}
		}
	}
}

// raceInQueue plays until the race ends or the windows should have it.
func (e *Engine) raceInQueue() verdict {
	q := &e.queue
	for {
		steps := e.account.UntilReview(&q.Queue)
		if e.SkipRuns {
			steps = min(steps, q.UntilLook())
		}
		out := q.play(1 + steps/(q.Width()+len(q.Sleepers)+q.Width()/2))
		if e.minute = q.Minute; out {
			return escaped
		}
		if !q.hasRunner() {
			return trapped
		}
		if e.SkipRuns && q.Skip() {
			e.patience = firstPatience
			e.account.Postpone(&q.Queue)
		}
		if e.account.Review(&q.Queue) && e.affordsWindows() {
			return e.handToWindows()
		}
	}
}

// handToWindows starts new planes on the queue's copy.
func (e *Engine) handToWindows() verdict {
	w, q := &e.windows, &e.queue
	e.work.HandOvers++
	w.reset(q.Text(), q.pointOf(q.Waiting(runner)[0]))
	e.minute++
	for who := range q.Frontier {
		for _, cell := range q.Waiting(who) {
			at := q.pointOf(cell)
			if who == runner && w.beyond(at) == 0 {
				return escaped
			}
			w.start(at)
		}
		w.cover(&w.frontier[who])
	}
	return handOver
}
