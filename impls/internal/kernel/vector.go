//go:build (amd64 || arm64) && !purego

package kernel

// Each architecture has these in its own assembly files.

//go:noescape
func packChessVector(zero, one *uint64, n int, text *byte, stride, ahead int, symbol byte)

//go:noescape
func advanceVector(words *uint64, stripBytes, planeBytes int, visits *Visit, n int)

//go:noescape
func packBoardVector(dst *Board, cells *byte, rows, cols int, first, span byte)

//go:noescape
func raceBoardVector(floor, fire, runner, exits *Board) int

//go:noescape
func floodBoardVector(floor, seen *Board)

//go:noescape
func packDoorsVector(floor, letters *uint64, rows int, text *byte, stride, ahead int, table *[16]byte, split bool) (kinds uint8)

//go:noescape
func floodVector(floor, open *uint64, stripBytes, shift, steps int, result *Flooded)
