package thin

import (
	"encoding/binary"
	"math/bits"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/internal/cpu/swar"
)

// This file measures how far a channel goes on unchanged.

// runFrom counts the steps after from for which the channel stays as it is
// there. The frame ends every run.
func (q *Queue) runFrom(c channel, from int) (steps int) {
	side := c.rear + from*c.along - c.across
	if c.across == 1 {
		return q.alikeRows(side, c.along, c.lanes+2)
	}
	// No line is read far unless both walls have gone some way.
	if min(alikeBytes(q.Cells, side, c.along, 0, shortestSkip), alikeBytes(q.Cells, side+(c.lanes+1)*c.across, c.along, 0, shortestSkip)) < shortestSkip {
		return 0
	}
	steps = alikeBytes(q.Cells, side+c.across, c.along, 0, 2048)
	for line := range c.lanes + 2 {
		if line != 1 { // the others mostly end within a bend's width of that one
			steps = alikeBytes(q.Cells, side+line*c.across, c.along, steps-2*c.lanes-2, steps)
		}
	}
	return steps
}

// alikeBytes counts the bytes after cells[at], or before it, that equal it, up to
// limit. It is quickest if there are at least as many as a guess.
func alikeBytes(cells []byte, at, step, guess, limit int) (n int) {
	if step > 0 {
		limit = min(limit, len(cells)-at-9)
	} else {
		limit = min(limit, at-8)
	}
	// Bytes are all alike where they equal themselves, moved by one.
	hasMore := func(more int) bool {
		from := at + min(n*step, (n+more)*step)
		return n+more <= limit && string(cells[from:from+more]) == string(cells[from+1:from+1+more])
	}
	const chunk = 128
	if guess >= chunk && hasMore(guess) {
		n = guess
	}
	for hasMore(chunk) {
		n += chunk
	}
	for want := uint64(cells[at]) * swar.LowBits; n < limit; n += 8 {
		if step > 0 {
			if differ := binary.LittleEndian.Uint64(cells[at+n+1:]) ^ want; differ != 0 {
				return min(n+bits.TrailingZeros64(differ)/8, limit)
			}
		} else if differ := binary.LittleEndian.Uint64(cells[at-n-8:]) ^ want; differ != 0 {
			return min(n+bits.LeadingZeros64(differ)/8, limit)
		}
	}
	return max(limit, 0)
}

// A block says whether a part of the copy has rows that are all alike, and like
// the rows just above and below. One look then serves every upright channel in it.
// Marks that a search makes there later do not count: a channel that is entered
// from both ends leads nowhere new.
type block uint8

const (
	unread block = iota
	alike
	unlike

	blockRows, blockCols = 16, 56
	blockReach           = blockCols + 8 // blocks overlap, so that a narrow channel lies in one
)

func (q *Queue) blocksAcross() int { return q.Stride/blockCols + 1 }

// spoil notes that a channel has been closed at a cell.
func (q *Queue) spoil(cell int) {
	if len(q.blocks) == 0 {
		return
	}
	y, x := q.PlaceOf(int32(cell))
	row := q.blocks[(y+1)/blockRows*q.blocksAcross():]
	row[(x+1)/blockCols], row[max(x+1+blockCols-blockReach, 0)/blockCols] = unlike, unlike
}

// alikeRows counts the rows above or below in which the width bytes from at are the same.
func (q *Queue) alikeRows(at, step, width int) (n int) {
	n = len(q.Cells)
	for ; width > 0; at, width = at+8, width-8 {
		n = q.alikeWords(at, step, uint64(1)<<(8*width)-1, n)
	}
	return n
}

// alikeWords is alikeRows for some of eight bytes, up to about limit rows.
func (q *Queue) alikeWords(at, step int, mask uint64, limit int) (n int) {
	y, x := q.PlaceOf(int32(at))
	down := max(min(step, 1), -1)
	rows := blockRows - 1 - (y+1)%blockRows // to the edge of a block
	if down < 0 {
		rows = (y + 1) % blockRows
	}
	for ; n < limit; rows = blockRows {
		got := sameWords(q.Cells, at+n*step, step, mask, rows)
		if n += got; got < rows {
			break
		} else if n < shortestSkip { // short runs must not pay for reading a block
			continue
		}
		n += blockRows * q.alikeBlocks((y+1+(n+1)*down)/blockRows, (x+1)/blockCols, down)
	}
	return min(n, limit)
}

// sameWords is kept apart so that its variables stay in registers.
//
//go:noinline
func sameWords(cells []byte, at, step int, mask uint64, limit int) (n int) {
	last := uint(len(cells) - 8)
	if uint(at) > last {
		return 0
	}
	want := binary.LittleEndian.Uint64(cells[at:])
	for at += step; n < limit && uint(at) <= last && (binary.LittleEndian.Uint64(cells[at:at+8:at+8])^want)&mask == 0; at += step {
		n++
	}
	return n
}

// alikeBlocks counts the blocks of a column, from a band up or down, whose rows are alike.
func (q *Queue) alikeBlocks(band, column, down int) (n int) {
	across := q.blocksAcross()
	if len(q.blocks) == 0 {
		q.blocks = buffer.Resize(q.blocks, across*(len(q.Cells)/q.Stride/blockRows+2))
		clear(q.blocks)
	}
	for i := band*across + column; ; i, n = i+down*across, n+1 {
		if q.blocks[i] == unread {
			q.blocks[i] = q.read((band+n*down)*blockRows-1, column*blockCols)
		}
		if q.blocks[i] != alike {
			return n
		}
	}
}

func (q *Queue) read(y, x int) block {
	at := y*q.Stride + x
	if y < 0 || at+(blockRows+2)*q.Stride+blockReach > len(q.Cells) {
		return unlike
	}
	first := (*[blockReach]byte)(q.Cells[at:])
	a, b, c, d := wordAt(first, 0), wordAt(first, 1), wordAt(first, 2), wordAt(first, 3)
	e, f, g, h := wordAt(first, 4), wordAt(first, 5), wordAt(first, 6), wordAt(first, 7)
	for range blockRows + 1 {
		at += q.Stride
		row := (*[blockReach]byte)(q.Cells[at : at+blockReach : at+blockReach])
		if (wordAt(row, 0)^a)|(wordAt(row, 1)^b)|(wordAt(row, 2)^c)|(wordAt(row, 3)^d)|
			(wordAt(row, 4)^e)|(wordAt(row, 5)^f)|(wordAt(row, 6)^g)|(wordAt(row, 7)^h) != 0 {
			return unlike
		}
	}
	return alike
}

func wordAt(row *[blockReach]byte, i int) uint64 { return binary.LittleEndian.Uint64(row[8*i:]) }

// MaySkipFrom is a quick guess at whether a place lies in a long channel: whether
// the floor goes far along one axis, and not along the other.
func (t *Text) MaySkipFrom(y, x int) bool {
	reach := func(step int) (n int) {
		for at := y*t.Stride + x + step; n < 2*shortestSkip && uint(at) < uint(len(t.Cells)) && t.Cells[at] == grid.Floor; at += step {
			n++
		}
		return n
	}
	across, down := reach(-1)+reach(1), reach(-t.Stride)+reach(t.Stride)
	return max(across, down) >= 2*shortestSkip && min(across, down) < widestChannel
}
