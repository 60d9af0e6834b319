//go:build !(amd64 || arm64) || purego

package kernel

// These stand in for the assembly so that the callers compile. None is called.

func packVector(*Plane, int, *byte, int, byte, byte)                     { panic("no vector code") }
func packFloorVector(*Plane, int, *byte, int, byte, *Letters)            { panic("no vector code") }
func advanceVector(*Block, *Block, int, int, *Snapshot, *Scratch) uint32 { panic("no vector code") }
func floodVector(*Block, *Block, *Scratch) Sides                         { panic("no vector code") }
func packBoardVector(*Board, *byte, int, int, byte, byte)                { panic("no vector code") }
func raceBoardVector(*Board, *Board, *Board, *Board) int                 { panic("no vector code") }
func floodBoardVector(*Board, *Board)                                    { panic("no vector code") }
