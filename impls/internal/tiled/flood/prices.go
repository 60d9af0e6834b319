package flood

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
	"github.com/bfslab/bfslab/internal/cpu"
)

// Prices are the nanoseconds to pack a tile, to fill a word, to visit a window,
// and to take ten steps in it.
type Prices struct{ Tile, Word, Visit, TenSteps int }

// CurrentPrices returns those of the kernels in use.
func CurrentPrices() Prices {
	switch cpu.Name() {
	case "avx2":
		return Prices{Tile: 90, Word: 11, Visit: 160, TenSteps: 38}
	case "neon": // not timed: from llvm-mca's Neoverse N1, the slowest of its three
		return Prices{Tile: 200, Word: 11, Visit: 400, TenSteps: 135}
	}
	return Prices{Tile: 600, Word: 11, Visit: 400, TenSteps: 200}
}

// searchPrice is the time to search a tile for its frontier, when the queue takes over.
const searchPrice = 150

// stake is about what bits cost before they have gained anything.
func (p *Prices) stake() int { return 5*p.Tile + 2*p.Visit }

// price returns the time of the work since before, less its packing.
func (e *Engine) price(before Work) int {
	p, now := &e.options.Prices, &e.work
	return (now.Words-before.Words)*p.Word + (now.Visits-before.Visits)*p.Visit + (now.WindowSteps-before.WindowSteps)*p.TenSteps/10
}

// wantsWalk reports whether the gauge is due for a walk: now and then, while the choice depends on it.
func (e *Engine) wantsWalk(before Work) bool {
	price := e.price(before)
	return 3*price > (e.work.Cells-before.Cells)*thin.CellPrice && e.account.IsDue(price)
}

// affordsMore books the work since before, and the tiles packed for it. A crowded one
// may be packed again for each letter.
func (e *Engine) affordsMore(before Work, tiles, crowded int) bool {
	gain := e.account.Price(e.work.Cells-before.Cells) - e.price(before) - crowded*2*grid.Letters*e.options.Prices.Tile
	return e.account.Book(gain, tiles*e.options.Prices.Tile, len(e.inUse)*searchPrice)
}

// affordsBits reports whether the lead pays for packing round the queue's frontier,
// and for coming back if it is thin. On regular ground a thin one gains nothing.
func (e *Engine) affordsBits() bool {
	q, p := &e.queue, &e.options.Prices
	if *p == (Prices{}) {
		return true
	}
	// Where letters crowd the frontier, they crowd the tiles around it.
	if e.lettersMet*4 > q.Steps {
		return false
	}
	blocks := q.Blocks()
	price := blocks * p.Tile
	if q.Width() < 6*blocks {
		if e.account.IsRegular() {
			return false
		}
		price = max(price/2, p.stake())
	}
	return e.account.Afford(q, blocks, price)
}
