package race

import (
	"bytes"
	"math"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
	"github.com/bfslab/bfslab/internal/cpu"
)

const (
	wordRows, wordCols = kernel.WordRows, kernel.WordCols
	roundSteps         = kernel.RoundSteps
	blockWords         = 8 // a block, 32×32 cells, is what is packed at a time
	blockRows          = blockWords * wordRows
)

// point is a place in the grid. The margin has places below 0.
type point struct{ y, x int }

func (p *planes) isFloor(at point) bool { return p.Cells[at.y*p.Stride+at.x] == grid.Floor }

// beyond returns the steps from the border out to at: 0 on it, and -1 inside.
func (p *planes) beyond(at point) int {
	down, across := max(-at.y, at.y-p.Rows+1), max(-at.x, at.x-p.Cols+1)
	return max(down, across, down+across, -1)
}

// planes is the text in bits, with a margin all round for ramps and windows.
// A block holds rubbish until it is packed.
type planes struct {
	kernel.Chess
	thin.Text
	left     int     // the columns before the grid's first; the rows are blockRows
	state    []uint8 // by block, which is word/blockWords
	blocks   int     // packed so far; one at the border counts twice
	inOrder  bool    // they are being packed in reading order
	untilAll int     // cells to move before all blocks are packed
}

// A block's state.
const (
	packed = 1 << iota
	ownRamp
	hasRamp      // one of the four blocks from this one down and to the right does
	windowPacked // those four are
)

// reset makes planes for t, placed so that start has colour 1.
func (p *planes) reset(t thin.Text, start point) {
	p.Text, p.left = t, wordCols+(start.y+start.x+1)&1
	// The lowest window is the second of a tall tile at the end of a ramp, and lies in two bands.
	lowest := (blockRows+t.Rows-1+roundSteps)/wordRows + tallTile/2
	bands := (lowest/blockWords + 2) | 1 // odd, to spread over the cache
	strips := (p.left+t.Cols+roundSteps+wordCols/2-1)/wordCols + 1
	p.Strip, p.Plane = bands*blockWords, strips*bands*blockWords
	p.Words = buffer.Resize(p.Words, 4*p.Plane)
	p.state = buffer.Resize(p.state, strips*bands)
	clear(p.state)
	p.untilAll = t.Rows * t.Cols / 32
}

func (p *planes) colour(at point) int { return (at.y + at.x + p.left) & 1 }

// locate returns at's word and bit in a plane.
func (p *planes) locate(at point) (word int, bit uint64) {
	y, x := uint(at.y+blockRows), uint(at.x+p.left)
	return int(x/wordCols)*p.Strip + int(y/wordRows), 1 << (y%wordRows*16 + x%wordCols/2)
}

// corner returns the top left cell of a word.
func (p *planes) corner(word int) point {
	strip := int(uint32(word) / uint32(p.Strip))
	return point{(word-strip*p.Strip)*wordRows - blockRows, strip*wordCols - p.left}
}

func (p *planes) plane(which int) []uint64 { return p.Words[which*p.Plane:][:p.Plane] }

// packWindow packs the blocks of a window, and returns their states together.
func (p *planes) packWindow(at int32) uint8 {
	state := p.state[at>>3]
	if state < windowPacked {
		state = p.packFour(at)
	}
	return state
}

func (p *planes) packFour(at int32) uint8 {
	top := int(at) / blockWords
	right := top + p.Strip/blockWords
	var state uint8
	for _, block := range [4]int{top, top + 1, right, right + 1} {
		p.pack(block)
		state |= p.state[block] & ownRamp
	}
	p.state[top] |= windowPacked | state<<1
	return p.state[top]
}

// pack fills in a block's floor and clears its marks, unless that has been done.
func (p *planes) pack(block int) {
	if p.state[block]&packed != 0 {
		return
	}
	p.state[block], p.blocks = packed, p.blocks+1
	word := block * blockWords
	corner := p.corner(word)
	*(*[blockWords]uint64)(p.plane(kernel.Taken)[word:]) = [blockWords]uint64{}
	*(*[blockWords]uint64)(p.plane(kernel.Front)[word:]) = [blockWords]uint64{}
	p.packSymbol(kernel.Floor0, word, corner, grid.Floor)
	if corner.y < 0 || corner.x < 0 || corner.y+blockRows > p.Rows || corner.x+wordCols > p.Cols {
		p.layRamps(word, corner)
		p.blocks++ // it takes twice the time
	}
}

// packSymbol sets a block, in a plane and the next, to where the grid holds symbol.
func (p *planes) packSymbol(plane, word int, corner point, symbol byte) {
	word += plane * p.Plane
	if corner.y >= 0 && corner.x >= 0 && corner.y+blockRows <= p.Rows && corner.x+wordCols <= p.Cols {
		ahead := 0
		if p.inOrder { // the CPU does not foresee 32 rows at once
			ahead = blockRows*p.Stride + (blockRows-1)*corner.x
		}
		p.Pack(word, blockWords, p.Cells[corner.y*p.Stride+corner.x:], p.Stride, ahead, symbol)
		return
	}
	zero, one := (*[blockWords]uint64)(p.Words[word:]), (*[blockWords]uint64)(p.Words[word+p.Plane:])
	*zero, *one = [blockWords]uint64{}, [blockWords]uint64{}
	inZero, inOne := columns(-corner.x, p.Cols-corner.x)
	if corner.y < 0 || corner.y >= p.Rows || inZero == 0 {
		return
	}
	// The kernel reads whole words. It may read into other rows, but not beyond the text.
	rows := min(blockRows, p.Rows-corner.y)
	for i := 0; i*wordRows < rows; {
		start, n := (corner.y+i*wordRows)*p.Stride+corner.x, rows/wordRows-i
		for n > 0 && start+(n*wordRows-1)*p.Stride+wordCols > len(p.Cells) {
			n--
		}
		if start >= 0 && n > 0 {
			p.Pack(word+i, n, p.Cells[start:], p.Stride, 0, symbol)
			i += n
			continue
		}
		var room [wordRows * wordCols]byte
		for y := range min(wordRows, rows-i*wordRows) {
			p.copyRow(room[y*wordCols:][:wordCols], point{corner.y + i*wordRows + y, corner.x})
		}
		p.Pack(word+i, 1, room[:], wordCols, 0, symbol)
		i++
	}
	for i := range blockWords {
		zero[i], one[i] = zero[i]&inZero, one[i]&inOne
	}
}

// copyRow copies the grid's part of the cells from at on.
func (p *planes) copyRow(to []byte, at point) {
	copy(to[max(-at.x, 0):], p.Cells[at.y*p.Stride:][max(at.x, 0):p.Cols])
}

// columns returns the bits of a word, in each colour, for its columns from
// first up to end. Those need not lie in the word.
func columns(first, end int) (zero, one uint64) {
	first, end = min(max(first, 0), wordCols), min(max(end, 0), wordCols)
	even := (uint64(1)<<((end+1)/2) - 1) &^ (1<<((first+1)/2) - 1)
	odd := (uint64(1)<<(end/2) - 1) &^ (1<<(first/2) - 1)
	return (even | odd<<16) * (1<<32 + 1), (odd | even<<16) * (1<<32 + 1)
}

// rowsOf returns the bits of a word for its rows from first up to end.
func rowsOf(first, end int) uint64 {
	return (1<<(16*max(end, 0)) - 1) &^ (1<<(16*max(first, 0)) - 1)
}

// layRamps adds to a block's floor the ramps that cross it. A ramp is no short
// cut to anywhere, and whoever wins an exit wins its ramp.
func (p *planes) layRamps(word int, corner point) {
	floor0, floor1 := p.plane(kernel.Floor0)[word:][:blockWords], p.plane(kernel.Floor1)[word:][:blockWords]
	for _, side := range [2]struct{ x, from int }{{0, -roundSteps}, {p.Cols - 1, p.Cols}} {
		if side.from >= corner.x+wordCols || side.from+roundSteps <= corner.x {
			continue
		}
		zero, one := columns(side.from-corner.x, side.from+roundSteps-corner.x)
		for y, end := max(corner.y, 0), min(corner.y+blockRows, p.Rows); y < end; y++ {
			if p.isFloor(point{y, side.x}) {
				i, row := (y-corner.y)/wordRows, uint64(0xffff)<<(y%wordRows*16)
				floor0[i], floor1[i] = floor0[i]|zero&row, floor1[i]|one&row
				p.state[word/blockWords] |= ownRamp
			}
		}
	}
	first, end := max(corner.x, 0), min(corner.x+wordCols, p.Cols)
	for _, side := range [2]struct{ y, from int }{{0, -roundSteps}, {p.Rows - 1, p.Rows}} {
		if side.from >= corner.y+blockRows || side.from+roundSteps <= corner.y || first >= end ||
			bytes.IndexByte(p.Cells[side.y*p.Stride:][first:end], grid.Floor) < 0 {
			continue
		}
		var row [wordCols]byte
		var exits [2]uint64
		p.copyRow(row[:], point{side.y, corner.x})
		(&kernel.Chess{Words: exits[:], Plane: 1}).Pack(0, 1, row[:], 0, 0, grid.Floor)
		for i := range blockWords {
			from := side.from - corner.y - i*wordRows
			rows := rowsOf(from, from+roundSteps)
			floor0[i], floor1[i] = floor0[i]|exits[0]&rows, floor1[i]|exits[1]&rows
		}
		p.state[word/blockWords] |= ownRamp
	}
}

// expect notes cells about to be moved. Once those have paid for it, it packs all
// blocks in reading order, which takes vectors a third of the time for each.
func (p *planes) expect(cells int) {
	if p.untilAll -= cells; p.untilAll >= 0 || !cpu.Vectorised() || p.Plane < 1<<11 {
		return
	}
	p.untilAll = math.MaxInt
	p.inReadingOrder(p.pack)
}

// inReadingOrder calls do for every block.
func (p *planes) inReadingOrder(do func(block int)) {
	p.inOrder = true
	for band, bands := 0, p.Strip/blockWords; band < bands; band++ {
		for block := band; block < len(p.state); block += bands {
			do(block)
		}
	}
	p.inOrder = false
}
