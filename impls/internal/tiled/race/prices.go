package race

import (
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
	"github.com/bfslab/bfslab/internal/cpu"
)

// Prices are the nanoseconds to play a round, to visit a window in it, and to pack a block.
type Prices struct{ Round, Visit, Block int }

// CurrentPrices returns those of the kernels in use.
func CurrentPrices() Prices {
	switch cpu.Name() {
	case "avx2":
		return Prices{Round: 30, Visit: 65, Block: 30}
	case "neon": // not timed: from llvm-mca's Neoverse N1, the slowest of its three
		return Prices{Round: 40, Visit: 160, Block: 80}
	}
	return Prices{Round: 200, Visit: 260, Block: 200}
}

// levelPrice is a queue's time to begin a minute.
const levelPrice = 1

func (e *Engine) queueRound(width int) int {
	return e.account.Price(roundSteps*width) + roundSteps*levelPrice
}

// openAccount reports whether to start in windows.
func (e *Engine) openAccount() (inWindows bool) {
	g, p := e.grid, e.Prices
	fires, blocks := len(g.Fires()), (g.Rows()/blockRows+2)*(g.Cols()/wordCols+2)
	if p == (Prices{}) {
		e.account.Open(g, 0, 0)
		return true
	}
	stake := p.Round + p.Visit + 6*p.Block + blocks/4
	if min(g.Rows(), g.Cols()) < 3*blockRows { // every window reaches into the margin
		stake += 16 * p.Block
	}
	e.account.Open(g, stake, fires)
	switch {
	case fires > len(g.Cells())/12 && len(g.Cells()) > 2<<20: // a queue would need many bytes a cell
		return true
	case min(g.Rows(), g.Cols()) < blockRows/2:
		return false
	case fires > len(g.Cells())/cellsPerFire:
		return blocks*(3*p.Block+p.Visit) <= thin.CopyPrice(g)+fires*thin.CellPrice
	}
	return p.Visit < 5*e.queueRound(1) && e.account.StartsInBits(thin.TextOf(g), g.Start(), stake+fires*(p.Visit+4*p.Block))
}

// wantsWalk reports whether the gauge is due for a walk before a round: now and
// then, while the choice depends on it.
func (e *Engine) wantsWalk(width, visits int) bool {
	return roundSteps*width*thin.CellPrice <= 2*visits*e.Prices.Visit && e.account.IsDue(visits*e.Prices.Visit)
}

// affordsRound books the next round, and the blocks packed for it.
func (e *Engine) affordsRound(width, visits, blocks int) bool {
	p := &e.Prices
	return e.account.Book(e.queueRound(width)-p.Round-visits*p.Visit, blocks*p.Block, 0)
}

// affordsWindows reports whether the queue's frontier is dense enough for windows,
// and the lead pays for the change.
func (e *Engine) affordsWindows() bool {
	q, p := &e.queue.Queue, &e.Prices
	if *p == (Prices{}) {
		return true
	}
	queue := e.queueRound(q.Width())
	if queue < p.Round+p.Visit {
		return false
	}
	blocks := q.Blocks()
	round := p.Round + min(q.Width(), 2*blocks)*p.Visit
	return round <= queue && e.account.Afford(q, blocks, round/2+(blocks+6)*p.Block)
}
