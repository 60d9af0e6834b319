package flood

import (
	"math"
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/padded"
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
	"github.com/bfslab/bfslab/internal/cpu"
)

// Options are the ideas that the engine uses.
type Options struct {
	// Rows floods a word at a time, instead of a window.
	Rows bool
	// SkipRuns lets the queue take a lone frontier, and send it along channels.
	SkipRuns bool
	// Aim lets windows head for the prizes.
	Aim bool
	// Prices, unless zero, let the queue take any frontier that it moves for less.
	Prices Prices
}

// Work counts what a search did. Cells are those that Words and Visits gained,
// less those Aimed for, and Steps are the queue's.
type Work struct{ Tiles, Cells, Aimed, Words, Visits, WindowSteps, Steps, HandOvers int }

// Engine solves Doors. The zero value is ready to use.
type Engine struct {
	planes
	words   padded.Queue // those that have seeds
	rims    []rim
	nextRim int
	targets []target
	queue   thin.Queue
	locks
	account    thin.Account
	grid       *grid.Doors
	options    Options
	patience   int // a frontier that stays lone for so many looks is tried in the queue
	lettersMet int // by the queue
	work       Work
}

const (
	firstPatience = 4
	widestLone    = 16 // words and rims waiting
)

// Work returns the counts of the last search.
func (e *Engine) Work() Work { return e.work }

// Treasure reports whether a treasure can be reached.
func (e *Engine) Treasure(g *grid.Doors, options Options) bool {
	if e.work = (Work{}); len(g.Treasures()) == 0 {
		return false
	}
	e.locks.reset(g)
	e.grid, e.split, e.options, e.patience = g, !options.Rows, options, firstPatience
	e.opened, e.tiles, e.crowded, e.queue.Steps = e.complete, 0, 0, 0
	e.lettersMet = 0
	goesOn := true
	stake := options.Prices.stake()
	if e.account.Open(g, stake, 0); e.account.StartsInBits(thin.TextOf(g), g.Start(), stake) {
		e.startBits(thin.TextOf(g))
		e.plant(g.Start()/g.Cols(), g.Start()%g.Cols())
		goesOn = e.floodInBits()
	} else {
		e.resumeQueue()
		e.queue.Add(0, e.queue.Index(int32(g.Start())))
	}
	for goesOn && e.floodInQueue() {
		goesOn = e.floodInBits()
	}
	e.work.Tiles, e.work.Steps = e.tiles, e.queue.Steps
	e.grid, e.Cells = nil, nil // the grid is the caller's
	return e.found
}

func (e *Engine) startBits(t thin.Text) {
	e.planes.reset(t)
	e.rims, e.nextRim, e.targets = e.rims[:0], 0, e.targets[:0]
	e.words.Clear()
}

func (e *Engine) resumeQueue() {
	q := &e.queue
	if e.account.Resume(q) {
		q.Copy(e.grid, grid.DoorsWall)
		q.Cells[q.Index(int32(e.grid.Start()))] = mark
	}
	q.Wall, q.Mark = grid.DoorsWall, mark
}

// floodInBits floods until the search ends, or it has handed it over to the queue.
func (e *Engine) floodInBits() (handedOver bool) {
	packAllAt := e.whenToPackAll()
	for lone, aimed := 0, 0; ; {
		tiles, crowded := e.tiles, e.crowded
		aimed += e.aimIfPaid(aimed)
		before := e.work
		e.floodAStretch()
		waiting := e.words.Len() + len(e.rims) - e.nextRim
		if e.found || waiting == 0 {
			return false
		}
		if e.wantsWalk(before) {
			y, x := e.nextPlace()
			e.account.Walk(e.Text, y, x)
		}
		if lone++; waiting > widestLone || !e.account.IsRegular() {
			lone = 0
		}
		if e.options.SkipRuns && lone > e.patience && e.MaySkipFrom(e.nextPlace()) {
			e.patience *= 2
			e.handToQueue()
			e.account.Postpone(&e.queue) // a ragged front must settle before it can skip
			return true
		}
		if !e.affordsMore(before, e.tiles-tiles, e.crowded-crowded) {
			e.handToQueue()
			return true
		}
		if e.work.Cells > packAllAt {
			if e.packAll(); e.options.Aim {
				e.findTargets()
			}
			packAllAt = math.MaxInt
		}
	}
}

// whenToPackAll returns the cells after which a flood has paid for packing the whole grid.
func (e *Engine) whenToPackAll() int {
	const fewTiles = 100 // they stay in the cache, in whatever order they are packed
	if len(e.state) <= fewTiles || !cpu.Vectorised() && !e.options.Aim {
		return math.MaxInt
	}
	return e.work.Cells + e.Rows*e.Cols/32
}

// floodAStretch floods for a while, longer as the search grows, and opens what doors it can.
func (e *Engine) floodAStretch() {
	if e.options.Rows {
		e.fillRows(16 + e.work.Cells/64)
	} else {
		e.floodWindows(1 + min(e.work.Visits/8, 7))
	}
	if !e.found && e.complete != e.opened {
		e.unlock()
	}
}

// nextPlace returns a cell that is waiting to be flooded.
func (e *Engine) nextPlace() (y, x int) {
	r := rim{}
	if q := &e.words; q.Len() > 0 {
		r.word = q.Cells[q.Head]
		r.cells = e.seeds[r.word]
	} else {
		r = e.rims[e.nextRim]
	}
	y, x = e.corner(int(r.word))
	if r.right != 0 {
		return y + bits.TrailingZeros64(r.cells), x + int(r.x)
	}
	return y, x + int(r.x) + e.firstOf(r.cells)
}

// floodInQueue floods until the search ends, or it has handed it over to bits.
func (e *Engine) floodInQueue() (handedOver bool) {
	q := &e.queue
	for {
		steps := e.account.UntilReview(q)
		if e.options.SkipRuns {
			steps = min(steps, q.UntilLook())
		}
		if e.walk(steps); e.found || q.Width() == 0 {
			return false
		}
		if e.options.SkipRuns && q.Skip() {
			e.patience = firstPatience
			e.account.Postpone(q)
		}
		if q.Wake(math.MaxInt); e.account.Review(q) && e.affordsBits() {
			e.work.HandOvers++
			e.handToBits()
			return true
		}
	}
}
