package tiled

import (
	"math/bits"

	"github.com/bfslab/bfslab/impls/internal/kernel"
)

// This file measures straight runs on the planes, a block at a time.

// straightRun counts the inland cells after at, towards heading, along which a
// channel has only floor, and a wall on both sides. The channel is width lanes
// wide: at's, and those below it or to its right.
func (p *planes) straightRun(at, heading point, width int) (n int) {
	var room int // steps to the border
	switch heading {
	case point{0, 1}:
		room = p.last.x - at.x
	case point{0, -1}:
		room = at.x - p.first.x
	case point{1, 0}:
		room = p.last.y - at.y
	default:
		room = at.y - p.first.y
	}
	for {
		next := at.plus(heading, n+1)
		if n > 0 { // next starts a block
			n += side * p.wholeBlocks(next, heading, width, (room-n)/side)
			next = at.plus(heading, n+1)
		}
		var line uint32
		offset := next.x % side
		if heading.y == 0 {
			line = p.horizontalChannel(next, width)
		} else {
			line, offset = p.verticalChannel(next, width), next.y%side
		}
		good, left := bits.TrailingZeros32(^(line >> offset)), side-offset
		if heading.y+heading.x < 0 {
			good, left = bits.LeadingZeros32(^(line << (side - 1 - offset))), offset+1
		}
		n += good
		if good < left || n >= room {
			return min(n, room-1)
		}
	}
}

// wholeBlocks counts the blocks, from at's on and at most limit, that the channel
// crosses from side to side. It only needs a yes or no for each. It takes the
// lanes one after another, for a few blocks at a time, so that a long wall
// is not followed far beyond the end of the floor beside it.
func (p *planes) wholeBlocks(at, heading point, width, limit int) (n int) {
	for batch := 8; n < limit; batch *= 4 {
		want := min(batch, limit-n)
		got := want
		for lane := -1; lane <= width && got > 0; lane++ {
			from := at.plus(heading, n*side).plus(sideways(heading), lane)
			got = p.uniformBlocks(from, heading, 0 <= lane && lane < width, got)
		}
		n += got
		if got < want {
			break
		}
	}
	return n
}

// sideways is the direction in which a channel's lanes are counted.
func sideways(heading point) point { return point{heading.x & 1, heading.y & 1} }

// uniformBlocks counts the blocks, up to limit, in which at's lane is all floor,
// or else all wall.
func (p *planes) uniformBlocks(at, heading point, floor bool, limit int) (n int) {
	blocks, i, step := p.blocks, p.index(at), heading.y*p.across+heading.x
	slot, mask, colour := kernel.Slot(at.y), kernel.EachLane*uint64(bitOf(at)), at.x&1
	switch {
	case heading.y == 0 && floor:
		for ; n < limit && blocks[i][0][slot]&blocks[i][1][slot] == 0xffff; n++ {
			i += step
		}
	case heading.y == 0:
		for ; n < limit && blocks[i][0][slot]|blocks[i][1][slot] == 0; n++ {
			i += step
		}
	case floor:
		for ; n < limit && floorInEveryRow(&blocks[i], colour)&mask == mask; n++ {
			i += step
		}
	default:
		for ; n < limit && floorInAnyRow(&blocks[i], colour)&mask == 0; n++ {
			i += step
		}
	}
	return n
}

// horizontalChannel returns the line of columns in which at's block holds a channel.
func (p *planes) horizontalChannel(at point, width int) uint32 {
	even, odd := uint16(0xffff), uint16(0xffff)
	for y := at.y - 1; y <= at.y+width; y++ {
		block, slot, flip := p.block(point{y, at.x}), kernel.Slot(y), uint16(0)
		if y < at.y || y == at.y+width {
			flip = 0xffff
		}
		even &= block[kernel.Floor+y&1][slot] ^ flip
		odd &= block[kernel.Floor+(y+1)&1][slot] ^ flip
	}
	return toEvenBits(even) | toEvenBits(odd)<<1
}

// verticalChannel returns the line of rows in which at's block holds a channel.
func (p *planes) verticalChannel(at point, width int) uint32 {
	line := p.column(at) &^ (p.column(point{at.y, at.x - 1}) | p.column(point{at.y, at.x + width}))
	for x := at.x + 1; x < at.x+width; x++ {
		line &= p.column(point{at.y, x})
	}
	return line
}
