package kernel

import "github.com/bfslab/bfslab/internal/cpu"

// A window is 2×2 blocks, given as the pair on top and the pair below. One
// colour of its 64×64 cells fills four AVX-512 registers, eight of AVX2 or sixteen
// of NEON, so a search can take many steps in it without touching memory.

// RoundSteps is the number of steps that Advance takes. A cell in the middle
// 32×32 of a window cannot leave the window in so many.
const RoundSteps = 16

// A Window is one colour of a window as the registers hold it: cell (y, x) is
// bit x/2 of [y%8][y/8].
type Window [8][8]uint32

const planeBytes = 2 * BlockSide

// A Snapshot is one plane of a window's four blocks, in reading order.
type Snapshot [4]Plane

// Scratch is the window kernels' working memory and their detailed result.
type Scratch struct {
	// Fresh holds, by colour, the cells that the last call reports.
	Fresh [2]Window
	// Spill is where the vector bodies keep the floor and an earlier step.
	Spill [3]Window
}

// Advance moves one side of a race RoundSteps steps over the floor, from the
// colour 0 cells in seeds. It adds where the side can then stand to the plane
// Seen+side, leaving out what the other side's plane holds.
//
// The added cells that took all RoundSteps steps to reach are the new frontier.
// Advance leaves them in scratch.Fresh[0], and returns a footprint of them: bit
// y/8*4 + x/16 for cell (y, x).
func Advance(top, bottom *[2]Block, side int, seeds *Snapshot, scratch *Scratch) (footprint uint32) {
	own, other := Seen+side&1, Seen+(side+1)&1
	if cpu.IsWide() {
		return advanceWide(&top[0], &bottom[0], own*planeBytes, seeds, scratch)
	}
	if cpu.Vectorised() {
		return advanceVector(&top[0], &bottom[0], own*planeBytes, other*planeBytes, seeds, scratch)
	}
	return advancePortable(top, bottom, own, other, seeds, scratch)
}

// AdvanceTwo is Advance for a window and then a second, but may leave anything in scratch.
// A step has to wait for the step before it, so the wide body steps the two windows in turn.
func AdvanceTwo(top0, bottom0, top1, bottom1 *[2]Block, side int, seeds *[2]Snapshot, scratch *Scratch) (footprint0, footprint1 uint32) {
	if cpu.IsWide() {
		return advanceTwoWide(&top0[0], &bottom0[0], &top1[0], &bottom1[0], (Seen+side&1)*planeBytes, seeds)
	}
	return Advance(top0, bottom0, side, &seeds[0], scratch), Advance(top1, bottom1, side, &seeds[1], scratch)
}

// Sides is a set of a window's sides.
type Sides uint32

// The four sides.
const (
	Top Sides = 1 << iota
	Bottom
	Left
	Right
)

// Flood spreads the cells of plane Seen over all the floor that they can reach
// inside the window, and adds those to the planes Seen+colour. It leaves the
// added cells in scratch.Fresh, and returns the sides on whose outermost row
// or column one of them lies.
func Flood(top, bottom *[2]Block, scratch *Scratch) Sides {
	if cpu.IsWide() {
		return floodWide(&top[0], &bottom[0], scratch)
	}
	if cpu.Vectorised() {
		return floodVector(&top[0], &bottom[0], scratch)
	}
	return floodPortable(top, bottom, scratch)
}

// Snap copies one plane of a window.
func Snap(dst *Snapshot, top, bottom *[2]Block, plane int) {
	plane &= 3
	dst[0] = top[0][plane]
	dst[1] = top[1][plane]
	dst[2] = bottom[0][plane]
	dst[3] = bottom[1][plane]
}
