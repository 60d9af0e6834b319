//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The search lives in Y0-Y7: lane l of Yi is row 8l+i of the window. SI and DI
// point at the top and bottom pairs of blocks, and BX at the Scratch.

#define BLOCK 256
#define PLANE 64
#define FRESH0 Scratch_Fresh
#define FRESH1 Scratch_Fresh+256
#define FLOOR0 Scratch_Spill
#define FLOOR1 Scratch_Spill+256
#define BEFORE Scratch_Spill+512

// A byte shuffle that puts the low halves of four lanes before their high halves.
DATA lowThenHigh<>+0(SB)/8, $0x0d0c090805040100
DATA lowThenHigh<>+8(SB)/8, $0x0f0e0b0a07060302
GLOBL lowThenHigh<>(SB), RODATA|NOPTR, $16

// LOAD2 joins 16 bytes from each of four planes into two registers of rows.
// The planes on the right lie gap bytes after those on the left.
#define LOAD2(at, up, down, gap, a, b) \
	VMOVDQU (at)(up), X8; \
	VMOVDQU (at+gap)(up), X9; \
	VINSERTI128 $1, (at)(down), Y8, Y8; \
	VINSERTI128 $1, (at+gap)(down), Y9, Y9; \
	VPUNPCKLWD Y9, Y8, a; \
	VPUNPCKHWD Y9, Y8, b

#define LOAD8(at, up, down, gap) \
	LOAD2(at, up, down, gap, Y0, Y1); \
	LOAD2(at+16, up, down, gap, Y2, Y3); \
	LOAD2(at+32, up, down, gap, Y4, Y5); \
	LOAD2(at+48, up, down, gap, Y6, Y7)

// STORE2 undoes LOAD2. Y15 holds lowThenHigh.
#define STORE2(at, up, down, a, b) \
	VPSHUFB Y15, a, a; \
	VPSHUFB Y15, b, b; \
	VPUNPCKLQDQ b, a, Y8; \
	VPUNPCKHQDQ b, a, Y9; \
	VMOVDQU X8, (at)(up); \
	VMOVDQU X9, (at+BLOCK)(up); \
	VEXTRACTI128 $1, Y8, (at)(down); \
	VEXTRACTI128 $1, Y9, (at+BLOCK)(down)

#define SPILL(at) \
	VMOVDQU Y0, (at)(BX); \
	VMOVDQU Y1, (at+32)(BX); \
	VMOVDQU Y2, (at+64)(BX); \
	VMOVDQU Y3, (at+96)(BX); \
	VMOVDQU Y4, (at+128)(BX); \
	VMOVDQU Y5, (at+160)(BX); \
	VMOVDQU Y6, (at+192)(BX); \
	VMOVDQU Y7, (at+224)(BX)

#define LOWER(row, to) VPSRLD $1, row, to
#define HIGHER(row, to) VPADDD row, row, to

// PAIR steps two neighbouring registers a and b, which share the term a|b.
// The register keep receives the old b, for the pair below.
#define PAIR(shiftA, shiftB, floor, above, a, b, below, keep) \
	VPOR a, b, Y12; \
	shiftA(a, Y13); \
	shiftB(b, Y14); \
	VMOVDQA b, keep; \
	VPOR Y12, Y13, Y13; \
	VPOR Y12, Y14, Y14; \
	VPOR above, Y13, Y13; \
	VPOR below, Y14, Y14; \
	VPAND (floor)(BX), Y13, a; \
	VPAND (floor+32)(BX), Y14, b

// STEP moves every cell to its neighbours on the given floor. The rows above
// Y0 are Y7 moved up a lane (Y8), and those below Y7 are Y0 moved down (Y9).
#define STEP(shiftA, shiftB, floor) \
	VPERM2I128 $0x08, Y7, Y7, Y8; \
	VPERM2I128 $0x81, Y0, Y0, Y9; \
	VPALIGNR $12, Y8, Y7, Y8; \
	VPALIGNR $4, Y0, Y9, Y9; \
	PAIR(shiftA, shiftB, floor, Y8, Y0, Y1, Y2, Y10); \
	PAIR(shiftA, shiftB, floor+64, Y10, Y2, Y3, Y4, Y11); \
	PAIR(shiftA, shiftB, floor+128, Y11, Y4, Y5, Y6, Y10); \
	PAIR(shiftA, shiftB, floor+192, Y10, Y6, Y7, Y9, Y11)

#define TO_COLOUR1 STEP(LOWER, HIGHER, FLOOR1)
#define TO_COLOUR0 STEP(HIGHER, LOWER, FLOOR0)

#define PREPARE \
	VBROADCASTI128 lowThenHigh<>(SB), Y15; \
	LOAD8(PLANE, SI, DI, BLOCK); \
	SPILL(FLOOR1); \
	LOAD8(0, SI, DI, BLOCK); \
	SPILL(FLOOR0)

// CLAIM adds rows a and b to the plane at R8 and R9, except where the plane at
// R10 and R11 has them, and leaves the new frontier in a, b and the Scratch.
#define CLAIM(i, a, b) \
	LOAD2(16*i, R10, R11, BLOCK, Y10, Y11); \
	VPANDN a, Y10, a; \
	VPANDN b, Y11, b; \
	LOAD2(16*i, R8, R9, BLOCK, Y10, Y11); \
	VPOR (BEFORE+64*i)(BX), Y10, Y12; \
	VPOR (BEFORE+64*i+32)(BX), Y11, Y13; \
	VPOR a, Y10, Y10; \
	VPOR b, Y11, Y11; \
	STORE2(16*i, R8, R9, Y10, Y11); \
	VPANDN a, Y12, a; \
	VPANDN b, Y13, b

// func advanceVector(top, bottom *Block, own, other int, seeds *Snapshot, scratch *Scratch) uint32
TEXT ·advanceVector(SB), NOSPLIT, $0-52
	MOVQ top+0(FP), SI
	MOVQ bottom+8(FP), DI
	MOVQ own+16(FP), R9
	MOVQ other+24(FP), R11
	MOVQ seeds+32(FP), AX
	MOVQ scratch+40(FP), BX
	LEAQ (SI)(R9*1), R8
	LEAQ (SI)(R11*1), R10
	ADDQ DI, R9
	ADDQ DI, R11
	PREPARE
	LEAQ (2*PLANE)(AX), DX
	LOAD8(0, AX, DX, PLANE)
	MOVL $(const_RoundSteps/2-1), CX

steps:
	TO_COLOUR1
	TO_COLOUR0
	DECL CX
	JNZ steps
	SPILL(BEFORE)
	TO_COLOUR1
	TO_COLOUR0

	CLAIM(0, Y0, Y1)
	CLAIM(1, Y2, Y3)
	CLAIM(2, Y4, Y5)
	CLAIM(3, Y6, Y7)
	SPILL(FRESH0)

	VPOR Y0, Y1, Y0
	VPOR Y2, Y3, Y2
	VPOR Y4, Y5, Y4
	VPOR Y6, Y7, Y6
	VPOR Y0, Y2, Y0
	VPOR Y4, Y6, Y4
	VPOR Y0, Y4, Y0
	VPXOR Y1, Y1, Y1
	VPCMPEQB Y1, Y0, Y0
	VPMOVMSKB Y0, AX
	NOTL AX
	MOVL AX, ret+48(FP)
	VZEROUPPER
	RET

// GROWN gathers in Y8 the cells of a row register that are new since the last SPILL.
#define GROWN(i, row) \
	VMOVDQU (BEFORE+32*i)(BX), Y9; \
	VPANDN row, Y9, Y9; \
	VPOR Y9, Y8, Y8

// MERGE adds two spilled registers to a plane, and leaves in their place the
// cells that were new. Those also gather in the registers first and second.
#define MERGE(at, fresh, first, second) \
	LOAD2(at, SI, DI, BLOCK, Y10, Y11); \
	VPANDN (fresh)(BX), Y10, Y12; \
	VPANDN (fresh+32)(BX), Y11, Y13; \
	VMOVDQU Y12, (fresh)(BX); \
	VMOVDQU Y13, (fresh+32)(BX); \
	VPOR Y12, first, first; \
	VPOR Y13, second, second; \
	VPOR Y12, Y10, Y10; \
	VPOR Y13, Y11, Y11; \
	STORE2(at, SI, DI, Y10, Y11)

// SIDE shifts a bit into AX: whether DX is other than zero.
#define SIDE \
	NEGL DX; \
	ADCL AX, AX

// func floodVector(top, bottom *Block, scratch *Scratch) Sides
TEXT ·floodVector(SB), NOSPLIT, $0-28
	MOVQ top+0(FP), SI
	MOVQ bottom+8(FP), DI
	MOVQ scratch+16(FP), BX
	PREPARE
	LOAD8(2*PLANE, SI, DI, BLOCK)
	JMP probe

	// Six steps between two probes: with two, four or ten a flood is no faster.
grow:
	MOVL $3, CX

steps:
	TO_COLOUR1
	TO_COLOUR0
	DECL CX
	JNZ steps

probe:
	SPILL(BEFORE)
	TO_COLOUR1
	SPILL(FRESH1)
	TO_COLOUR0
	VPXOR Y8, Y8, Y8
	GROWN(0, Y0)
	GROWN(1, Y1)
	GROWN(2, Y2)
	GROWN(3, Y3)
	GROWN(4, Y4)
	GROWN(5, Y5)
	GROWN(6, Y6)
	GROWN(7, Y7)
	VPTEST Y8, Y8
	JNZ grow
	SPILL(FRESH0)

	// Y0 gathers the rows that hold column 0, and Y1 those that hold column 63.
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	MERGE(2*PLANE, FRESH0, Y0, Y1)
	MERGE(2*PLANE+16, FRESH0+64, Y0, Y1)
	MERGE(2*PLANE+32, FRESH0+128, Y0, Y1)
	MERGE(2*PLANE+48, FRESH0+192, Y0, Y1)
	MERGE(3*PLANE, FRESH1, Y1, Y0)
	MERGE(3*PLANE+16, FRESH1+64, Y1, Y0)
	MERGE(3*PLANE+32, FRESH1+128, Y1, Y0)
	MERGE(3*PLANE+48, FRESH1+192, Y1, Y0)

	XORL AX, AX
	VMOVMSKPS Y1, DX
	SIDE
	VPSLLD $31, Y0, Y0
	VMOVMSKPS Y0, DX
	SIDE
	MOVL (FRESH0+252)(BX), DX
	ORL (FRESH1+252)(BX), DX
	SIDE
	MOVL (FRESH0)(BX), DX
	ORL (FRESH1)(BX), DX
	SIDE
	MOVL AX, ret+24(FP)
	VZEROUPPER
	RET
