// Package kernel is the vector code of the searches. Each kernel has a Go
// function that checks its bounds, a portable twin, and a body for AVX2 and
// for NEON in the assembly files of the same name. The pack and window kernels
// also have a wide body, for AVX-512.
//
//	board    pack, race and flood a grid of up to 32×32 cells
//	pack     pack text into blocks, by chessboard colour
//	window   move a frontier 16 steps in 2×2 blocks, or flood them
package kernel
