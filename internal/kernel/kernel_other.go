//go:build !amd64 || purego

package kernel

func hasAVX2() bool { return false }

// These stand in for the assembly so that the callers compile. None is called.

const noAVX2 = "kernel: this build has no AVX2 code"

func othersAVX2(*int32, *byte, int, *[16]byte) int                     { panic(noAVX2) }
func translateAVX2(*byte, *byte, int, *Alphabet) bool                  { panic(noAVX2) }
func packAVX2(*Plane, int, *byte, int, byte, byte)                     { panic(noAVX2) }
func packFloorAVX2(*Plane, int, *byte, int, byte, *Letters)            { panic(noAVX2) }
func snapAVX2(*Snapshot, *Plane, *Plane)                               { panic(noAVX2) }
func advanceAVX2(*Block, *Block, int, int, *Snapshot, *Scratch) uint32 { panic(noAVX2) }
func floodAVX2(*Block, *Block, *Scratch) Sides                         { panic(noAVX2) }
func packBoardAVX2(*Board, *byte, int, int, byte, byte)                { panic(noAVX2) }
func raceBoardAVX2(*Board, *Board, *Board, *Board) int                 { panic(noAVX2) }
func floodBoardAVX2(*Board, *Board)                                    { panic(noAVX2) }
