//go:build !(amd64 || arm64) || purego

package kernel

// These stand in for the assembly so that the callers compile. None is called.

func packChessVector(*uint64, *uint64, int, *byte, int, int, byte) { panic("no vector code") }
func advanceVector(*uint64, int, int, *Visit, int)                 { panic("no vector code") }
func packBoardVector(*Board, *byte, int, int, byte, byte)          { panic("no vector code") }
func raceBoardVector(*Board, *Board, *Board, *Board) int           { panic("no vector code") }
func floodBoardVector(*Board, *Board)                              { panic("no vector code") }
func packDoorsVector(*uint64, *uint64, int, *byte, int, int, *[16]byte, bool) uint8 {
	panic("no vector code")
}
func floodVector(*uint64, *uint64, int, int, int, *Flooded) { panic("no vector code") }
