package kernel

import "github.com/bfslab/bfslab/internal/cpu"

// A window of a Chess is two strips wide and WindowWords tall: one colour of its
// 32×64 cells fills four AVX2 registers. No cell of its middle 32 columns that is
// Margin words from the top and the bottom can leave it in RoundSteps steps.
const (
	WindowWords = 8
	Margin      = 3
	RoundSteps  = Margin * WordRows
)

// A Visit is some cells of colour 0 in a window, about to be advanced.
type Visit struct {
	// Seeds has, for each of the window's words, the right half of the left
	// strip and the left half of the right one, each in its own bits.
	Seeds [WindowWords]uint64
	At    int32 // the window's top left word
	// Footprint is the result. Bit i is set where the window's words i hold new
	// frontier: to the left of the middle 32 columns, in them, and to their right.
	Footprint [3]uint8
}

// LeftHalf is the first 16 columns of a word.
const LeftHalf = 0xff * EachRow

// Advance moves each visit's seeds RoundSteps steps over the floor, and adds the
// cells of colour 0 that they reach to Taken. Those that took all the steps to
// reach, and were not taken before, are added to Front.
//
// Visits go two at a time, the second joined to the bottom of the first. So two
// windows that lie that way are one tall one, and need no margin where they meet.
// Any other two keep their margins, and never notice each other.
func (c *Chess) Advance(visits []Visit) {
	if len(visits) == 0 {
		return
	}
	last := len(c.Words) - Front*c.Plane - c.Strip - WindowWords
	for i := range visits {
		if at := int(visits[i].At); at < 0 || at > last {
			panic("kernel: a window is outside the planes")
		}
	}
	if cpu.Vectorised() {
		advanceVector(&c.Words[0], 8*c.Strip, 8*c.Plane, &visits[0], len(visits))
		return
	}
	for ; len(visits) > 1; visits = visits[2:] {
		c.advancePortable(&visits[0], &visits[1])
	}
	if len(visits) > 0 {
		c.advancePortable(&visits[0], &Visit{At: visits[0].At})
	}
}

// joined is one colour of two windows: word 2+y has the upper one's row y in its
// low 32 bits, and the lower one's in its high ones. Two more words at each end
// repeat the rows across the joint.
type joined [2 + windowRows + 2]uint64

const windowRows = WindowWords * WordRows

// transpose turns four words of four 16-bit parts about the diagonal.
func transpose(a, b, c, d uint64) (_, _, _, _ uint64) {
	const parts, halves = 0x0000ffff0000ffff, 0x00000000ffffffff
	ab, cd := (a>>16^b)&parts, (c>>16^d)&parts
	a, b, c, d = a^ab<<16, b^ab, c^cd<<16, d^cd
	ac, bd := (a>>32^c)&halves, (b>>32^d)&halves
	return a ^ ac<<32, b ^ bd<<32, c ^ ac, d ^ bd
}

// strips returns a window's words in one plane.
func (c *Chess) strips(v *Visit, plane int) (left, right *[WindowWords]uint64) {
	words := c.Words[plane*c.Plane+int(v.At):]
	return (*[WindowWords]uint64)(words), (*[WindowWords]uint64)(words[c.Strip:])
}

func (j *joined) load(c *Chess, upper, lower *Visit, plane int) {
	topLeft, topRight := c.strips(upper, plane)
	left, right := c.strips(lower, plane)
	for i := range WindowWords {
		j[2+4*i], j[3+4*i], j[4+4*i], j[5+4*i] = transpose(topLeft[i], topRight[i], left[i], right[i])
	}
	j.join()
}

func (j *joined) join() {
	j[0], j[1], j[windowRows+2], j[windowRows+3] = j[windowRows]<<32, j[windowRows+1]<<32, j[2]>>32, j[3]>>32
}

// stepTwice moves the cells of colour 0 to colour 1 and, a row behind, back again.
// The margins keep the shifts from carrying between a word's halves.
func stepTwice(from, to *joined, floor *[2]joined) {
	from.join()
	above := (from[0] | from[1] | from[1]<<1 | from[2]) & floor[1][1]
	even := (from[1] | from[2] | from[2]>>1 | from[3]) & floor[1][2]
	for y := 2; y < windowRows+2; y += 2 {
		a, b := from[y+1], from[y+2]
		odd := (a<<1 | (a | b) | from[y]) & floor[1][y+1]
		below := (b>>1 | (a | b) | from[y+3]) & floor[1][y+2]
		to[y] = (even<<1 | (even | odd) | above) & floor[0][y]
		to[y+1] = (odd>>1 | (even | odd) | below) & floor[0][y+1]
		above, even = odd, below
	}
}

func (c *Chess) advancePortable(upper, lower *Visit) {
	var floor [2]joined
	var now, before joined
	floor[0].load(c, upper, lower, Floor0)
	floor[1].load(c, upper, lower, Floor1)
	for i := range WindowWords {
		a, b := upper.Seeds[i], lower.Seeds[i]
		if a|b != 0 {
			now[2+4*i], now[3+4*i], now[4+4*i], now[5+4*i] = transpose(a&^LeftHalf, a&LeftHalf, b&^LeftHalf, b&LeftHalf)
		}
	}
	for range RoundSteps / 4 {
		stepTwice(&now, &before, &floor)
		stepTwice(&before, &now, &floor)
	}
	var all, last [2][2][WindowWords]uint64 // by window and strip
	for i := range WindowWords {
		a, b, c, d := now[2+4*i], now[3+4*i], now[4+4*i], now[5+4*i]
		all[0][0][i], all[0][1][i], all[1][0][i], all[1][1][i] = transpose(a, b, c, d)
		last[0][0][i], last[0][1][i], last[1][0][i], last[1][1][i] = transpose(a&^before[2+4*i], b&^before[3+4*i], c&^before[4+4*i], d&^before[5+4*i])
	}
	c.claim(upper, &all[0], &last[0])
	c.claim(lower, &all[1], &last[1])
}

// claim adds to the planes all that a visit reached, and what it reached last.
func (c *Chess) claim(v *Visit, all, last *[2][WindowWords]uint64) {
	takenLeft, takenRight := c.strips(v, Taken)
	frontLeft, frontRight := c.strips(v, Front)
	var footprint uint64
	for i := WindowWords - 1; i >= 0; i-- {
		left, right := last[0][i]&^takenLeft[i], last[1][i]&^takenRight[i]
		takenLeft[i] |= all[0][i]
		takenRight[i] |= all[1][i]
		frontLeft[i] |= left
		frontRight[i] |= right
		footprint = footprint<<1 | nonZero(left&LeftHalf) | nonZero(left&^LeftHalf|right&LeftHalf)<<8 | nonZero(right&^LeftHalf)<<16
	}
	v.Footprint = [3]uint8{uint8(footprint), uint8(footprint >> 8), uint8(footprint >> 16)}
}

func nonZero(x uint64) uint64 { return (x | -x) >> 63 }
