//go:build amd64 && !purego

package kernel

// These are the bodies for AVX-512, in pack_amd64.s and window_wide_amd64.s.

//go:noescape
func packWide(first *Plane, blocks int, text *byte, stride int, low, high byte)

//go:noescape
func packFloorWide(first *Plane, blocks int, text *byte, stride int, floor byte, possible *Letters)

//go:noescape
func advanceWide(top, bottom *Block, own int, seeds *Snapshot, scratch *Scratch) uint32

//go:noescape
func advanceTwoWide(top0, bottom0, top1, bottom1 *Block, own int, seeds *[2]Snapshot) (footprint0, footprint1 uint32)

//go:noescape
func floodWide(top, bottom *Block, scratch *Scratch) Sides

// A permutation says, for each 16-bit word of two registers, which word of two others it comes from.
type permutation [64]uint16

// toRows turns a plane of a left and a right block into 32 whole rows, and toPlanes turns them back.
// The rows come in the order 0, 4, … 28, then 2, 6, … 30, then 1, 5, … 29, then 3, 7, … 31.
//
//lint:ignore U1000 the assembly reads them
var toRows, toPlanes = func() (toRows, toPlanes permutation) {
	for y := range BlockSide {
		for right := range 2 {
			inPlanes, inRows := 32*right+Slot(y), y%2*32+y/2%2*16+y/4*2+right
			toRows[inRows], toPlanes[inPlanes] = uint16(inPlanes), uint16(inRows)
		}
	}
	return toRows, toPlanes
}()

// toWindow turns the rows 0, 4, … 60 and 1, 5, … 61 into the elements 0, 1, 4 and 5 of a Window.
// It does the same for the other rows, and the elements 2, 3, 6 and 7.
//
//lint:ignore U1000 the assembly reads it
var toWindow = func() (toWindow permutation) {
	for word := range toWindow {
		y := [4]int{0, 1, 4, 5}[word/16] + word%16/2*8
		toWindow[word] = uint16(y%2*32 + y/4*2 + word%2)
	}
	return toWindow
}()
