//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasBMI1 }

//go:noescape
func othersAVX2(dst *int32, src *byte, n int, known *[16]byte) int

//go:noescape
func translateAVX2(dst, src *byte, n int, alphabet *Alphabet) bool

//go:noescape
func packAVX2(first *Plane, blocks int, text *byte, stride int, low, high byte)

//go:noescape
func packFloorAVX2(first *Plane, blocks int, text *byte, stride int, floor byte, possible *Letters)

//go:noescape
func snapAVX2(dst *Snapshot, top, bottom *Plane)

//go:noescape
func advanceAVX2(top, bottom *Block, own, other int, seeds *Snapshot, scratch *Scratch) uint32

//go:noescape
func floodAVX2(top, bottom *Block, scratch *Scratch) Sides

//go:noescape
func packBoardAVX2(dst *Board, cells *byte, rows, cols int, first, span byte)

//go:noescape
func raceBoardAVX2(floor, fire, runner, exits *Board) int

//go:noescape
func floodBoardAVX2(floor, seen *Board)
