//go:build (amd64 || arm64) && !purego

package kernel

// Each architecture has these in its own assembly files.

//go:noescape
func packVector(first *Plane, blocks int, text *byte, stride int, low, high byte)

//go:noescape
func packFloorVector(first *Plane, blocks int, text *byte, stride int, floor byte, possible *Letters)

//go:noescape
func advanceVector(top, bottom *Block, own, other int, seeds *Snapshot, scratch *Scratch) uint32

//go:noescape
func floodVector(top, bottom *Block, scratch *Scratch) Sides

//go:noescape
func packBoardVector(dst *Board, cells *byte, rows, cols int, first, span byte)

//go:noescape
func raceBoardVector(floor, fire, runner, exits *Board) int

//go:noescape
func floodBoardVector(floor, seen *Board)
