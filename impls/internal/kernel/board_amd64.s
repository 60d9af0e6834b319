//go:build !purego

#include "textflag.h"

// func packBoardVector(dst *Board, cells *byte, rows, cols int, first, span byte)
// rows*cols >= 32. A row too near the end is cut from the last 32 bytes.
TEXT ·packBoardVector(SB), NOSPLIT, $0-34
	MOVQ dst+0(FP), DI
	MOVQ cells+8(FP), SI
	MOVQ rows+16(FP), R8
	MOVQ cols+24(FP), R9
	MOVBLZX first+32(FP), AX
	VMOVD AX, X0
	VPBROADCASTB X0, Y0
	MOVBLZX span+33(FP), AX
	VMOVD AX, X2
	VPBROADCASTB X2, Y2
	MOVQ R9, CX
	MOVL $1, R10
	SHLQ CX, R10
	DECQ R10 // the columns in use
	MOVQ R8, R11
	IMULQ R9, R11
	SUBQ $32, R11 // the last place to load from
	XORL DX, DX   // the row
	XORL R12, R12 // where it starts

row:
	MOVQ R12, BX
	CMPQ BX, R11
	CMOVQHI R11, BX
	VMOVDQU (SI)(BX*1), Y1
	VPSUBB Y0, Y1, Y1
	VPMINUB Y2, Y1, Y3
	VPCMPEQB Y3, Y1, Y1
	VPMOVMSKB Y1, AX
	MOVQ R12, CX
	SUBQ BX, CX
	SHRL CX, AX
	ANDL R10, AX
	MOVL DX, BX
	MOVL DX, CX
	ANDL $3, BX
	ANDL $28, CX
	SHLL $5, BX
	ADDL CX, BX
	MOVL AX, (DI)(BX*1)
	ADDQ R9, R12
	INCQ DX
	CMPQ DX, R8
	JB row
	VZEROUPPER
	RET

#define LOAD(from, a, b, c, d) \
	VMOVDQU (from), a; \
	VMOVDQU 32(from), b; \
	VMOVDQU 64(from), c; \
	VMOVDQU 96(from), d

// ROW moves a frontier register to its neighbours that are still free, and
// takes those. Y12 holds the old rows above, and then the old row itself.
#define ROW(row, below, free) \
	VPADDD row, row, Y14; \
	VPSRLD $1, row, Y15; \
	VPOR Y14, Y15, Y14; \
	VPOR below, Y12, Y15; \
	VMOVDQA row, Y12; \
	VPOR Y14, Y15, row; \
	VPAND free, row, row; \
	VPXOR row, free, free

// STEP moves the frontier in a-d, whose lane l holds rows 4l to 4l+3. Y0-Y3 are free.
#define STEP(a, b, c, d) \
	VPERM2I128 $0x08, d, d, Y12; \
	VPERM2I128 $0x81, a, a, Y13; \
	VPALIGNR $12, Y12, d, Y12; \
	VPALIGNR $4, a, Y13, Y13; \
	ROW(a, b, Y0); \
	ROW(b, c, Y1); \
	ROW(c, d, Y2); \
	ROW(d, Y13, Y3)

// ANY clears the zero flag if any of the four has a bit set.
#define ANY(a, b, c, d) \
	VPOR a, b, Y12; \
	VPOR c, d, Y14; \
	VPOR Y12, Y14, Y12; \
	VPTEST Y12, Y12

// func raceBoardVector(floor, fire, runner, exits *Board) int
TEXT ·raceBoardVector(SB), NOSPLIT, $0-40
	MOVQ floor+0(FP), AX
	MOVQ fire+8(FP), BX
	MOVQ runner+16(FP), CX
	MOVQ exits+24(FP), DX
	LOAD(AX, Y0, Y1, Y2, Y3)
	LOAD(BX, Y4, Y5, Y6, Y7)
	LOAD(CX, Y8, Y9, Y10, Y11)
	XORL AX, AX

minute:
	INCQ AX
	STEP(Y4, Y5, Y6, Y7)
	STEP(Y8, Y9, Y10, Y11)
	VPAND (DX), Y8, Y12
	VPAND 32(DX), Y9, Y13
	VPAND 64(DX), Y10, Y14
	VPAND 96(DX), Y11, Y15
	ANY(Y12, Y13, Y14, Y15)
	JNZ done
	ANY(Y8, Y9, Y10, Y11)
	JNZ minute
	XORL AX, AX

done:
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

// WITHOUT sets Y0-Y3 to the floor at AX less the four registers.
#define WITHOUT(a, b, c, d) \
	VPANDN (AX), a, Y0; \
	VPANDN 32(AX), b, Y1; \
	VPANDN 64(AX), c, Y2; \
	VPANDN 96(AX), d, Y3

// func floodBoardVector(floor, seen *Board)
TEXT ·floodBoardVector(SB), NOSPLIT, $0-16
	MOVQ floor+0(FP), AX
	MOVQ seen+8(FP), BX
	LOAD(BX, Y4, Y5, Y6, Y7)
	WITHOUT(Y4, Y5, Y6, Y7)

level:
	STEP(Y4, Y5, Y6, Y7)
	ANY(Y4, Y5, Y6, Y7)
	JNZ level

	WITHOUT(Y0, Y1, Y2, Y3)
	VMOVDQU Y0, (BX)
	VMOVDQU Y1, 32(BX)
	VMOVDQU Y2, 64(BX)
	VMOVDQU Y3, 96(BX)
	VZEROUPPER
	RET
