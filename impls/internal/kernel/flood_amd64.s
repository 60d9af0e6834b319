//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// One colour of the window is in Y0-Y7: the 32-bit lane l of register i is row
// 8l+i. BX points at these:
#define FLOOR0 0
#define FLOOR1 256
#define COLOUR0 512
#define COLOUR1 768
#define ROWS 1024
#define SHIFT 1536
#define UNSHIFT 1568

// CUT takes four rows of the window from two strips.
#define CUT(at, from, to) \
	VMOVDQU (at)(from), to; \
	VMOVDQU (at)(from)(DX*1), Y12; \
	VPSRLVD SHIFT(BX), to, to; \
	VPSLLVD UNSHIFT(BX), Y12, Y12; \
	VPOR Y12, to, to

#define ZIP(low, high, a, b, c, d) \
	low b, a, c; \
	high b, a, d

#define JOIN(a, b, c, d) \
	VPERM2I128 $0x20, b, a, c; \
	VPERM2I128 $0x31, b, a, d

// TRANSPOSE turns the lanes of Y0-Y7 about the diagonal, into Y8-Y15.
#define TRANSPOSE \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y1, Y8, Y9); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y2, Y3, Y10, Y11); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y4, Y5, Y12, Y13); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y6, Y7, Y14, Y15); \
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y8, Y10, Y0, Y1); \
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y9, Y11, Y2, Y3); \
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y12, Y14, Y4, Y5); \
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y13, Y15, Y6, Y7); \
	JOIN(Y0, Y4, Y8, Y12); \
	JOIN(Y1, Y5, Y9, Y13); \
	JOIN(Y2, Y6, Y10, Y14); \
	JOIN(Y3, Y7, Y11, Y15)

// EACH runs over half of the rows, four at a time: those of registers 0-3 where
// half is 0, and of 4-7 where it is 32.
#define EACH(do, half, a, b, c, d, e, f, g, h) \
	do(half, a); \
	do(half+64, b); \
	do(half+128, c); \
	do(half+192, d); \
	do(half+256, e); \
	do(half+320, f); \
	do(half+384, g); \
	do(half+448, h)

#define SPILL(at, a, b, c, d) \
	VMOVDQA a, (at)(BX); \
	VMOVDQA b, (at+32)(BX); \
	VMOVDQA c, (at+64)(BX); \
	VMOVDQA d, (at+96)(BX)

#define FILL(at, a, b, c, d) \
	VMOVDQA (at)(BX), a; \
	VMOVDQA (at+32)(BX), b; \
	VMOVDQA (at+64)(BX), c; \
	VMOVDQA (at+96)(BX), d

// ROWS holds the floor, then what is open, and at last what was gained.
#define CUT_FLOOR(at, rows) \
	CUT(at, SI, rows); \
	VMOVDQA rows, (ROWS+at)(BX)

#define CUT_REACHED(at, rows) \
	CUT(at, DI, Y8); \
	VPANDN (ROWS+at)(BX), Y8, rows; \
	VMOVDQA Y8, (ROWS+at)(BX)

#define GAINED(at, rows) \
	VPAND (ROWS+at)(BX), rows, rows; \
	VMOVDQA rows, (ROWS+at)(BX)

// BY_COLOUR stores half of the rows as colour 0, and 256 bytes on as colour 1.
#define BY_COLOUR(cut, half, to) \
	EACH(cut, half, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7); \
	TRANSPOSE; \
	SPILL(to+4*half, Y8, Y11, Y12, Y15); \
	SPILL(to+4*half+256, Y9, Y10, Y13, Y14)

#define BY_ROW(half) \
	FILL(COLOUR0+4*half, Y0, Y3, Y4, Y7); \
	FILL(COLOUR1+4*half, Y1, Y2, Y5, Y6); \
	TRANSPOSE; \
	EACH(GAINED, half, Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y15)

#include "step_amd64.h"

// The rows above Y0 are Y7 moved up a lane, and those below Y7 are Y0 moved down.
#define STEP(even, odd, floor) \
	VPERM2I128 $0x08, Y7, Y7, Y8; \
	VPERM2I128 $0x81, Y0, Y0, Y9; \
	VPALIGNR $12, Y8, Y7, Y8; \
	VPALIGNR $4, Y0, Y9, Y9; \
	VMOVDQA Y3, Y10; \
	FOUR(even, odd, floor, Y8, Y0, Y1, Y2, Y3, Y4); \
	FOUR(even, odd, floor+128, Y10, Y4, Y5, Y6, Y7, Y9)

#define TO_COLOUR1 STEP(DOWN, UP, FLOOR1)
#define TO_COLOUR0 STEP(UP, DOWN, FLOOR0)

#define ALL(do) \
	do(224, Y7); \
	do(192, Y6); \
	do(160, Y5); \
	do(128, Y4); \
	do(96, Y3); \
	do(64, Y2); \
	do(32, Y1); \
	do(0, Y0)

#define KEEP0(at, rows) VMOVDQA rows, (COLOUR0+at)(BX)
#define KEEP1(at, rows) VMOVDQA rows, (COLOUR1+at)(BX)
#define WITH0(at, rows) VPOR (COLOUR0+at)(BX), rows, rows

// GROWN gathers in Y8 what differs from the cells kept.
#define GROWN(at, rows) \
	VPXOR (COLOUR0+at)(BX), rows, Y9; \
	VPOR Y9, Y8, Y8

// SIDES shifts the first and last columns of eight rows into R10 and R11.
#define SIDES(at, rows) \
	VMOVDQA (ROWS+2*at)(BX), Y8; \
	VSHUFPS $0x88, (ROWS+2*at+32)(BX), Y8, Y9; \
	VSHUFPS $0xdd, (ROWS+2*at+32)(BX), Y8, Y8; \
	VPSLLD $31, Y9, Y9; \
	VPERMQ $0xd8, Y9, Y9; \
	VPERMQ $0xd8, Y8, Y8; \
	VMOVMSKPS Y9, AX; \
	VMOVMSKPS Y8, CX; \
	SHLQ $8, R10; \
	SHLQ $8, R11; \
	ORQ AX, R10; \
	ORQ CX, R11

#define COUNT(at) \
	POPCNTQ (ROWS+at)(BX), AX; \
	ADDQ AX, R8

// TAKE counts four rows, and takes them out of Open, less what the mask leaves out.
#define TAKE(at, mask) \
	COUNT(at); \
	COUNT(at+8); \
	COUNT(at+16); \
	COUNT(at+24); \
	VPAND (ROWS+at)(BX), mask, Y8; \
	VPSLLVD SHIFT(BX), Y8, Y9; \
	VPSRLVD UNSHIFT(BX), Y8, Y8; \
	VPANDN (at)(DI), Y9, Y9; \
	VPANDN (at)(DI)(DX*1), Y8, Y8; \
	VMOVDQU Y9, (at)(DI); \
	VMOVDQU Y8, (at)(DI)(DX*1)

#define BROADCAST(at) \
	VMOVD AX, X0; \
	VPBROADCASTD X0, Y0; \
	VMOVDQA Y0, at(BX)

// func floodVector(floor, open *uint64, stripBytes, shift, steps int, result *Flooded)
TEXT ·floodVector(SB), 0, $1632-48
	MOVQ floor+0(FP), SI
	MOVQ open+8(FP), DI
	MOVQ stripBytes+16(FP), DX
	MOVQ result+40(FP), R9
	LEAQ 31(SP), BX
	ANDQ $-32, BX
	MOVQ shift+24(FP), AX
	BROADCAST(SHIFT)
	NEGL AX
	ADDL $32, AX
	BROADCAST(UNSHIFT)
	BY_COLOUR(CUT_FLOOR, 0, FLOOR0)
	BY_COLOUR(CUT_FLOOR, 32, FLOOR0)
	BY_COLOUR(CUT_REACHED, 0, COLOUR0)
	BY_COLOUR(CUT_REACHED, 32, COLOUR0)
	FILL(COLOUR1, Y0, Y1, Y2, Y3)
	FILL(COLOUR1+128, Y4, Y5, Y6, Y7)
	TO_COLOUR0
	ALL(WITH0)
	XORL CX, CX

grow:
	MOVL $(const_floodSteps/2-1), AX

steps:
	TO_COLOUR1
	TO_COLOUR0
	DECL AX
	JNZ steps
	ALL(KEEP0)
	TO_COLOUR1
	ALL(KEEP1)
	TO_COLOUR0
	VPXOR Y8, Y8, Y8
	ALL(GROWN)
	ADDQ $const_floodSteps, CX
	VPTEST Y8, Y8
	SETEQ Flooded_Finished(R9)
	JEQ done
	CMPQ CX, steps+32(FP)
	JLT grow

done:
	MOVQ CX, Flooded_Steps(R9)
	BY_ROW(0)
	BY_ROW(32)
	ALL(SIDES)
	MOVQ R10, Flooded_Left(R9)
	MOVQ R11, Flooded_Right(R9)
	MOVQ ROWS(BX), AX
	MOVQ AX, Flooded_Top(R9)
	MOVQ (ROWS+8*(const_FloodRows-1))(BX), AX
	MOVQ AX, Flooded_Bottom(R9)

	MOVQ $const_insideRim, AX
	VMOVQ AX, X1
	VPBROADCASTQ X1, Y1
	VPXOR Y0, Y0, Y0
	VPBLENDD $0xc0, Y0, Y1, Y2
	VPBLENDD $0x03, Y0, Y1, Y0
	XORL R8, R8
	EACH(TAKE, 0, Y0, Y1, Y1, Y1, Y1, Y1, Y1, Y1)
	EACH(TAKE, 32, Y1, Y1, Y1, Y1, Y1, Y1, Y1, Y2)
	MOVQ R8, Flooded_Cells(R9)
	VZEROUPPER
	RET
