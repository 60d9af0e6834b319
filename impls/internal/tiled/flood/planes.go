package flood

import (
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
)

const (
	tileRows, tileCols = kernel.TileRows, kernel.TileCols
	marginRows         = 2 * tileRows
)

// planes is the text in bits, with a margin all round for windows. A tile holds
// rubbish until it is packed, and is read only after need.
type planes struct {
	kernel.Strips
	thin.Text
	seeds         []uint64 // the cells for which a word is queued, and 0 in the others
	letters       []uint64 // the locked doors, and the keys and treasures not yet collected
	state         []state  // by tile
	prizeRows     []uint32 // by tile with prizes: a bit for each row that may still have one
	inUse         []int32  // the first words of the grid's tiles that have been needed
	opened        uint8    // a bit for each letter
	tiles         int      // packed so far; one with letters counts twice
	crowded       int      // those of them that were crowded with letters
	split         bool     // windows need split words, and rows plain ones
	inOrder       bool     // tiles are being packed in reading order
	spare, unused kernel.Tile
}

// A state is a tile's. Bit i below these is set where it may hold a locked door 'A'+i.
type state uint16

const (
	hasPrizes state = 1 << (grid.Letters + iota)
	packed
	margin
	needed
	surrounded   // its four neighbours have been needed
	windowNeeded // and the five more that a window from it may cover
	windowHasPrizes

	anyLocked = hasPrizes - 1
	anyLetter = anyLocked | hasPrizes // only then is its part of letters set
)

func (p *planes) reset(t thin.Text) {
	bands := ((t.Rows+2*marginRows-1)/tileRows + 1) | 1 // odd, to spread over the cache
	tiles := bands * ((t.Cols-1)/tileCols + 3)
	p.Text, p.Strip = t, bands*tileRows
	for _, plane := range [4]*[]uint64{&p.Floor, &p.Open, &p.seeds, &p.letters} {
		*plane = buffer.Resize(*plane, tiles*tileRows)
	}
	p.state, p.inUse = buffer.Resize(p.state, tiles), p.inUse[:0]
	p.prizeRows = buffer.Resize(p.prizeRows, tiles)
	clear(p.state)
}

// wordOf returns the word that holds a cell.
func (p *planes) wordOf(y, x int) int { return (x/tileCols+1)*p.Strip + marginRows + y }

// corner returns the row and the first column of a word.
func (p *planes) corner(word int) (y, x int) {
	strip := int(uint32(word) / uint32(p.Strip))
	return word - strip*p.Strip - marginRows, (strip - 1) * tileCols
}

// bitOf returns a column's bit in its word.
func (p *planes) bitOf(x int) uint64 {
	if p.split {
		x = x%tileCols/2 + x&1*32
	}
	return 1 << (x & 63)
}

// firstOf returns the column of the lowest bit of a word.
func (p *planes) firstOf(cells uint64) int {
	bit := bits.TrailingZeros64(cells)
	if p.split {
		return bit%32*2 + bit/32
	}
	return bit
}

func (p *planes) stateOf(word int) *state { return &p.state[uint(word)/tileRows] }

// tileOf returns the tile of a plane that holds a word.
func tileOf(plane []uint64, word int) *kernel.Tile {
	return (*kernel.Tile)(plane[word&^(tileRows-1):])
}

// need makes the tile that holds a word ready to be read.
func (p *planes) need(word int) {
	if p.state[uint(word)/tileRows] < needed {
		p.prepare(word &^ (tileRows - 1))
	}
}

func (p *planes) prepare(first int) {
	s := p.stateOf(first)
	if *s == 0 {
		p.pack(first)
	} else if uint8(*s&anyLocked)&p.opened != 0 {
		p.makeFloor(first, p.opened)
	}
	copy(tileOf(p.Open, first)[:], tileOf(p.Floor, first)[:])
	*tileOf(p.seeds, first) = kernel.Tile{}
	*s |= needed
	if *s&margin == 0 {
		p.inUse = append(p.inUse, int32(first))
	}
}

// packAll packs in reading order, which takes vectors a third of the time for each
// tile. It gives up among crowded tiles.
func (p *planes) packAll() {
	mostCrowded := p.crowded + 4 + len(p.state)/32
	p.inOrder = true
	defer func() { p.inOrder = false }()
	for y := 0; y < p.Rows && p.crowded < mostCrowded; y += tileRows {
		for x := 0; x < p.Cols; x += tileCols {
			if first := p.wordOf(y, x); *p.stateOf(first) == 0 {
				p.pack(first)
			}
		}
	}
}

func (p *planes) pack(first int) {
	if y, x := p.corner(first); y < 0 || x < 0 || y >= p.Rows || x >= p.Cols {
		*tileOf(p.Floor, first), *p.stateOf(first) = kernel.Tile{}, packed|margin
		return
	}
	locked, prizes := p.read(first, tileOf(p.Floor, first), &p.spare)
	s := packed | state(locked)
	if prizes {
		s |= hasPrizes
		var rows uint32
		for y, floor := range tileOf(p.Floor, first) {
			rows |= uint32(min(floor&p.spare[y], 1)) << y
		}
		p.prizeRows[first/tileRows] = rows
	}
	if s&anyLetter != 0 {
		p.tiles++ // it takes up to twice the time
		if isCrowded(&p.spare) {
			p.crowded++
		}
		copy(tileOf(p.letters, first)[:], p.spare[:])
	}
	*p.stateOf(first), p.tiles = s, p.tiles+1
}

// isCrowded reports whether a sample of a tile's rows has many letters. Each costs
// bits about as much as it costs a queue, which may never come near it.
func isCrowded(letters *kernel.Tile) bool {
	return bits.OnesCount64(letters[5])+bits.OnesCount64(letters[16])+bits.OnesCount64(letters[27]) > 24
}

// read is kernel.PackDoors for a tile, which may reach beyond the grid.
func (p *planes) read(first int, floor, letters *kernel.Tile) (locked uint8, prizes bool) {
	y, x := p.corner(first)
	// The kernel reads whole words. It may read into other rows, but not beyond the text.
	text, rows := p.Cells[y*p.Stride+x:], min(tileRows, p.Rows-y)
	inPlace, ahead := rows, 0
	if p.inOrder { // the CPU does not foresee 32 rows at once
		ahead = tileRows*p.Stride + (tileRows-1)*x
	}
	for inPlace > 0 && (inPlace-1)*p.Stride+tileCols > len(text) {
		inPlace--
	}
	if inPlace > 0 {
		locked, prizes = kernel.PackDoors(floor[:inPlace], letters[:], text, p.Stride, ahead, p.opened, p.split)
	}
	if inPlace < rows {
		room := solidRock
		copy(room[:], text[inPlace*p.Stride:])
		moreLocked, morePrizes := kernel.PackDoors(floor[inPlace:rows], letters[inPlace:], room[:], p.Stride, 0, p.opened, p.split)
		locked, prizes = locked|moreLocked, prizes || morePrizes
	}
	if rows < tileRows {
		clear(floor[rows:])
		clear(letters[rows:])
	}
	if p.Cols-x < tileCols {
		inside := uint64(1)<<(p.Cols-x) - 1
		if p.split {
			inside = kernel.Split(inside)
		}
		for i := range rows {
			floor[i] &= inside
			letters[i] &= inside
		}
	}
	return locked, prizes
}

var solidRock = func() (text [2 * tileCols]byte) {
	for i := range text {
		text[i] = grid.DoorsWall
	}
	return text
}()

// reached returns the cells of a word that the flood has taken, without needing it.
func (p *planes) reached(word int) uint64 {
	if *p.stateOf(word) < needed {
		return 0
	}
	return p.Floor[word] &^ p.Open[word]
}

func (p *planes) hasReached(y, x int) bool { return p.reached(p.wordOf(y, x))&p.bitOf(x) != 0 }

// touching returns those of some cells of a word that lie beside a cell that has been reached.
func (p *planes) touching(word int, cells uint64) uint64 {
	floor, open := (*[3]uint64)(p.Floor[word-1:]), (*[3]uint64)(p.Open[word-1:])
	row, beside := floor[1]&^open[1], floor[0]&^open[0]|floor[2]&^open[2]
	if uint(word+1)%tileRows < 2 { // one of those rows is another tile's
		beside = p.reached(word-1) | p.reached(word+1)
	}
	if p.split {
		beside |= kernel.Beside(row)
	} else {
		beside |= row<<1 | row>>1
	}
	if cells&^beside&(1|1<<63) != 0 {
		beside |= p.reached(word-p.Strip)>>63 | p.reached(word+p.Strip)<<63
	}
	return cells & beside
}
