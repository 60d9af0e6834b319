// Package kernel is the vector code of the searches. Each kernel has a Go
// function that checks its bounds, a portable twin, and a body for AVX2 and
// for NEON in the assembly files of the same name.
//
//	board    pack, race and flood a grid of up to 32×32 cells
//	chess    pack text by chessboard colour, for advance
//	advance  move a frontier 12 steps in a window
//	rows     pack text a word a row, for flood
//	flood    flood a window
//
// # Colour
//
// Cells are coloured like a chessboard, so every step changes colour. A search
// then holds one colour at a time, which halves the bits and saves a shift:
//
//	x:     0 1 2 3 4 5     colour 0   colour 1
//	y = 0  a B c D e F     a c e      B D F      D's neighbours in its row are c and e:
//	y = 1  G h I j K l     h j l      G I K      the same bit, and the one above it
//
//	next = (row | row>>1 | above | below) & floor      (row<<1 in every other row)
package kernel
