package grid

import (
	"errors"
	"math"

	"github.com/bfslab/bfslab/grid/internal/scan"
)

// The symbols of a Doors grid, beside Floor. Letter i has the key FirstKey+i
// and the door FirstDoor+i.
const (
	DoorsWall = 'X'
	Start     = 'S'
	Treasure  = 'G'
	FirstKey  = 'a'
	FirstDoor = 'A'
)

// Letters is the number of kinds of key and door.
const Letters = 5

// IsKey reports whether symbol is one of a to e.
func IsKey(symbol byte) bool { return symbol-FirstKey < Letters }

// IsDoor reports whether symbol is one of A to E.
func IsDoor(symbol byte) bool { return symbol-FirstDoor < Letters }

// Doors is a grid of POJ 2157. A door opens once every key of its letter in
// the grid has been collected. The question is whether a treasure can be reached.
type Doors struct {
	area
	start       int
	treasures   []int32
	keys        [Letters]int
	hasDoor     [Letters]bool
	keylessOpen bool
}

// NewDoors checks cells, which are row by row with exactly one Start, and
// takes them over. A door whose letter has no key stays locked.
func NewDoors(rows, cols int, cells []byte) (*Doors, error) {
	a, err := newArea(rows, cols, cells)
	if err != nil {
		return nil, err
	}
	g := &Doors{area: a, start: -1}
	known := scan.NewKnown(Floor, DoorsWall)
	for cell, symbol := range a.features(&known) {
		switch {
		case IsDoor(symbol):
			g.hasDoor[symbol-FirstDoor] = true
			known.Add(symbol) // one door of a letter is enough to know
		case IsKey(symbol):
			g.keys[symbol-FirstKey]++
		case symbol == Treasure:
			g.treasures = a.list(g.treasures, cell)
		case symbol != Start:
			return nil, a.unknownSymbol(cell, "X . S G a-e A-E")
		case g.start >= 0:
			return nil, a.errorAt(cell, "a second start; a grid has exactly one S")
		default:
			g.start = cell
		}
	}
	if g.start < 0 {
		return nil, errors.New("the grid has no start; it needs exactly one S")
	}
	return g, nil
}

// Start returns the cell of S.
func (g *Doors) Start() int { return g.start }

// Treasures returns the cells that hold a treasure, in order.
func (g *Doors) Treasures() []int32 { return g.treasures }

// Keys returns the number of keys of each letter in the grid.
func (g *Doors) Keys() [Letters]int { return g.keys }

// Required returns how many keys of each letter open its doors. Solvers use
// this rather than Keys: for a letter with no key it is a count that cannot be
// reached, or 0 after WithKeylessOpen.
func (g *Doors) Required() [Letters]int {
	required := g.keys
	for letter, n := range required {
		if n == 0 && !g.keylessOpen {
			required[letter] = math.MaxInt32
		}
	}
	return required
}

// KeylessDoors returns the doors, such as "BE", that are in the grid while
// none of their keys is.
func (g *Doors) KeylessDoors() string {
	doors := ""
	for letter, n := range g.keys {
		if n == 0 && g.hasDoor[letter] {
			doors += string(rune(FirstDoor + letter))
		}
	}
	return doors
}

// WithKeylessOpen returns the same grid under the reading of many published
// solutions: a door whose letter has no key is open.
func (g *Doors) WithKeylessOpen() *Doors {
	open := *g
	open.keylessOpen = true
	return &open
}
