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
// crosses from side to side. It only needs a yes or no for each. It takes a
// batch of blocks at a time, so that one lane is not followed far beyond the end of another.
func (p *planes) wholeBlocks(at, heading point, width, limit int) (n int) {
	for batch := 32; n < limit; batch *= 4 {
		from, want := at.plus(heading, n*side), min(batch, limit-n)
		got := p.walledBlocks(from, heading, width, want)
		for lane := 1; lane < width && got > 0; lane++ {
			got = p.floorBlocks(from.plus(sideways(heading), lane), heading, got)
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

// walledBlocks counts the blocks, up to limit, in which the channel has both its
// walls, and only floor in at's lane.
func (p *planes) walledBlocks(at, heading point, width, limit int) (n int) {
	before, after := at.plus(sideways(heading), -1), at.plus(sideways(heading), width)
	i, step := p.index(before), heading.y*p.across+heading.x
	// Index i of each view is the block with that lane, so one bounds check serves all.
	last := p.blocks[p.index(after)-i:]
	first, middle := p.blocks[:len(last)], p.blocks[p.index(at)-i:][:len(last)]
	if heading.y == 0 {
		above, lane, below := kernel.Slot(before.y), kernel.Slot(at.y), kernel.Slot(after.y)
		for ; n < limit && wallRow(&first[i], above) && floorRow(&middle[i], lane) && wallRow(&last[i], below); n++ {
			i += step
		}
		return n
	}
	for ; n < limit && wallColumn(&first[i], before.x) && floorColumn(&middle[i], at.x) && wallColumn(&last[i], after.x); n++ {
		i += step
	}
	return n
}

// floorBlocks counts the blocks, up to limit, in which at's lane is all floor.
func (p *planes) floorBlocks(at, heading point, limit int) (n int) {
	blocks, i, step := p.blocks, p.index(at), heading.y*p.across+heading.x
	if heading.y == 0 {
		for lane := kernel.Slot(at.y); n < limit && floorRow(&blocks[i], lane); n++ {
			i += step
		}
		return n
	}
	for ; n < limit && floorColumn(&blocks[i], at.x); n++ {
		i += step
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
