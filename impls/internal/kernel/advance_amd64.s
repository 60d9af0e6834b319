//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Four registers hold a window: the 32-bit lane l of register i is row 4l+i. The
// upper window is in Y0-Y3, and the lower in Y4-Y7. R9 points at the upper one's
// Visit, SI and DI at the left and right strips in hand, and BX at these:
#define FLOOR0 0
#define FLOOR1 256
#define BEFORE 512

#define UPPER 0
#define LOWER 1

// HALVES loads eight words as their first two rows, and their last two.
#define HALVES(at, from, first, last) \
	VMOVDQU (at)(from), X14; \
	VMOVDQU (at+16)(from), X15; \
	VINSERTI128 $1, (at+32)(from), Y14, Y14; \
	VINSERTI128 $1, (at+48)(from), Y15, Y15; \
	VSHUFPS $0x88, Y15, Y14, first; \
	VSHUFPS $0xdd, Y15, Y14, last

// SWAP exchanges the high halves of a's lanes with the low halves of b's.
#define SWAP(a, b) \
	VPSLLD $16, b, Y14; \
	VPSRLD $16, a, Y15; \
	VPBLENDW $0xaa, Y14, a, a; \
	VPBLENDW $0x55, Y15, b, b

// LOAD puts 32 rows of a plane in Y8-Y11.
#define LOAD \
	HALVES(0, SI, Y8, Y10); \
	HALVES(0, DI, Y9, Y11); \
	SWAP(Y8, Y9); \
	SWAP(Y10, Y11)

// UNITE undoes HALVES, and adds the result to what is there.
#define UNITE(to, first, last) \
	VPUNPCKLDQ last, first, Y14; \
	VPUNPCKHDQ last, first, Y15; \
	VPERM2I128 $0x20, Y15, Y14, first; \
	VPERM2I128 $0x31, Y15, Y14, last; \
	VPOR (to), first, first; \
	VPOR 32(to), last, last; \
	VMOVDQU first, (to); \
	VMOVDQU last, 32(to)

#define ADD(left, right, a, b, c, d) \
	SWAP(a, b); \
	SWAP(c, d); \
	UNITE(left, a, c); \
	UNITE(right, b, d)

#define SPILL(at, a, b, c, d) \
	VMOVDQA a, (at)(BX); \
	VMOVDQA b, (at+32)(BX); \
	VMOVDQA c, (at+64)(BX); \
	VMOVDQA d, (at+96)(BX)

// FIND points SI and DI at a window, in the plane that starts at the given register.
#define FIND(which, plane) \
	MOVLQSX (which*Visit__size+Visit_At)(R9), AX; \
	LEAQ (plane)(AX*8), SI; \
	LEAQ (SI)(R8*1), DI

// CENTRE splits the two rows of seeds in a's lanes, and moves each to the middle of a lane.
#define CENTRE(a, b) \
	VPSHUFB secondRow<>(SB), a, b; \
	VPSHUFB firstRow<>(SB), a, a

#define PREPARE(which, a, b, c, d) \
	HALVES(which*Visit__size+Visit_Seeds, R9, a, c); \
	CENTRE(a, b); \
	CENTRE(c, d); \
	FIND(which, R12); \
	LOAD; \
	SPILL(FLOOR0+128*which, Y8, Y9, Y10, Y11); \
	ADDQ DX, SI; \
	ADDQ DX, DI; \
	LOAD; \
	SPILL(FLOOR1+128*which, Y8, Y9, Y10, Y11)

#include "step_amd64.h"

// The rows above the first register are the last one moved up a lane, and those
// below the last are the first moved down.
#define ONE(even, odd, floor) \
	VPERM2I128 $0x08, Y3, Y3, Y8; \
	VPERM2I128 $0x81, Y0, Y0, Y9; \
	VPALIGNR $12, Y8, Y3, Y8; \
	VPALIGNR $4, Y0, Y9, Y9; \
	FOUR(even, odd, floor, Y8, Y0, Y1, Y2, Y3, Y9)

#define TWO(even, odd, floor) \
	VPERM2I128 $0x08, Y3, Y3, Y8; \
	VPERM2I128 $0x21, Y4, Y0, Y9; \
	VPERM2I128 $0x21, Y7, Y3, Y10; \
	VPERM2I128 $0x81, Y4, Y4, Y11; \
	VPALIGNR $12, Y8, Y3, Y8; \
	VPALIGNR $4, Y0, Y9, Y9; \
	VPALIGNR $12, Y10, Y7, Y10; \
	VPALIGNR $4, Y4, Y11, Y11; \
	FOUR(even, odd, floor, Y8, Y0, Y1, Y2, Y3, Y9); \
	FOUR(even, odd, floor+128, Y10, Y4, Y5, Y6, Y7, Y11)

#define TWICE(step) \
	step(DOWN, UP, FLOOR1); \
	step(UP, DOWN, FLOOR0)

// FRESH turns a register of Taken into one of the new frontier.
#define FRESH(before, now, taken) \
	VPOR (BEFORE+before)(BX), taken, taken; \
	VPANDN now, taken, taken

// PRINT stores a bit for each lane of Y14 that is not zero.
#define PRINT(at) \
	VPCMPEQD Y15, Y14, Y14; \
	VMOVMSKPS Y14, AX; \
	NOTL AX; \
	MOVB AX, (Visit_Footprint+at)(R9)

#define CLAIM(which, a, b, c, d) \
	FIND(which, R13); \
	LOAD; \
	FRESH(128*which, a, Y8); \
	FRESH(128*which+32, b, Y9); \
	FRESH(128*which+64, c, Y10); \
	FRESH(128*which+96, d, Y11); \
	VPOR Y8, Y9, Y12; \
	VPOR Y10, Y11, Y14; \
	VPOR Y14, Y12, Y12; \
	VPXOR Y15, Y15, Y15; \
	VPSLLD $24, Y12, Y14; \
	PRINT(which*Visit__size); \
	VPAND Y13, Y12, Y14; \
	PRINT(which*Visit__size+1); \
	VPSRLD $24, Y12, Y14; \
	PRINT(which*Visit__size+2); \
	ADD(SI, DI, a, b, c, d); \
	ADDQ DX, SI; \
	ADDQ DX, DI; \
	ADD(SI, DI, Y8, Y9, Y10, Y11)

#define SHUFFLE(name, low, high) \
	DATA name+0(SB)/8, $low; \
	DATA name+8(SB)/8, $high; \
	DATA name+16(SB)/8, $low; \
	DATA name+24(SB)/8, $high; \
	GLOBL name(SB), RODATA|NOPTR, $32

SHUFFLE(firstRow<>, 0x8004058080000180, 0x800c0d8080080980)
SHUFFLE(secondRow<>, 0x8006078080020380, 0x800e0f80800a0b80)

// func advanceVector(words *uint64, stripBytes, planeBytes int, visits *Visit, n int)
TEXT ·advanceVector(SB), 0, $800-40
	MOVQ words+0(FP), R12
	MOVQ stripBytes+8(FP), R8
	MOVQ planeBytes+16(FP), DX
	MOVQ visits+24(FP), R9
	MOVQ n+32(FP), R10
	LEAQ (R12)(DX*2), R13 // Taken
	LEAQ 31(SP), BX
	ANDQ $-32, BX
	MOVL $0x00ffff00, AX // the middle columns
	VMOVD AX, X13
	VPBROADCASTD X13, Y13

next:
	MOVL $(const_RoundSteps/2-1), CX
	PREPARE(UPPER, Y0, Y1, Y2, Y3)
	SUBQ $2, R10
	JLT one
	PREPARE(LOWER, Y4, Y5, Y6, Y7)

two:
	TWICE(TWO)
	DECL CX
	JNZ two
	SPILL(BEFORE, Y0, Y1, Y2, Y3)
	SPILL(BEFORE+128, Y4, Y5, Y6, Y7)
	TWICE(TWO)
	CLAIM(UPPER, Y0, Y1, Y2, Y3)
	CLAIM(LOWER, Y4, Y5, Y6, Y7)
	ADDQ $(2*Visit__size), R9
	TESTQ R10, R10
	JNZ next
	VZEROUPPER
	RET

one:
	TWICE(ONE)
	DECL CX
	JNZ one
	SPILL(BEFORE, Y0, Y1, Y2, Y3)
	TWICE(ONE)
	CLAIM(UPPER, Y0, Y1, Y2, Y3)
	VZEROUPPER
	RET
