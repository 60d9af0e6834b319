//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "step_arm64.h"

// One colour of the window is in V0-V15. R5 points at these:
#define FLOOR0 0
#define FLOOR1 256
#define FIRST0 512
#define FIRST1 768
#define LAST0 1024
#define LAST1 1280

// SHIFT moves each lane of register from left by that of register by, or right if
// that is negative. The assembler has no USHL, so it takes the registers' numbers.
#define SHIFT(by, from, to) WORD $(0x6ea04400 | by<<16 | from<<5 | to)

// V27 and V28 move the left and the right strip into the window, and V29 and V30 back.
#define CUT_ONE(v, n, other, otherN) \
	SHIFT(27, n, n); \
	SHIFT(28, otherN, otherN); \
	VORR other.B16, v.B16, v.B16

// CUT takes eight rows of the window from two strips, and moves on: the even and
// odd columns of rows 0, 2, 4 and 6, and then those of the others. a is register n.
#define CUT(from, a, b, c, d, n) \
	ADD R2, from, R10; \
	VLD4.P 64(from), [a.S4, b.S4, c.S4, d.S4]; \
	VLD4 (R10), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	CUT_ONE(a, n, V16, 16); \
	CUT_ONE(b, (n+1), V17, 17); \
	CUT_ONE(c, (n+2), V18, 18); \
	CUT_ONE(d, (n+3), V19, 19)

// COLOUR stores one colour of the 16 rows in V0-V7.
#define COLOUR(to, evenUpper, evenLower, oddUpper, oddLower) \
	VUZP1 evenLower.S4, evenUpper.S4, V16.S4; \
	VUZP1 oddLower.S4, oddUpper.S4, V17.S4; \
	VUZP2 evenLower.S4, evenUpper.S4, V18.S4; \
	VUZP2 oddLower.S4, oddUpper.S4, V19.S4; \
	ADD $to, R6, R10; \
	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R10)

#define BY_COLOUR(to) \
	COLOUR(to, V0, V4, V3, V7); \
	COLOUR(to+256, V1, V5, V2, V6)

#define EIGHT(do) \
	do(V8, V0); \
	do(V9, V1); \
	do(V10, V2); \
	do(V11, V3); \
	do(V12, V4); \
	do(V13, V5); \
	do(V14, V6); \
	do(V15, V7)

#define FETCH(at, a, b, c, d) \
	ADD $at, R6, R10; \
	VLD1 (R10), [a.S4, b.S4, c.S4, d.S4]

#define ALL(do, at) \
	do(at, V0, V1, V2, V3); \
	do(at+64, V4, V5, V6, V7); \
	do(at+128, V8, V9, V10, V11); \
	do(at+192, V12, V13, V14, V15)

#define WITH(at, a, b, c, d) \
	FETCH(at, V16, V17, V18, V19); \
	VORR V16.B16, a.B16, a.B16; \
	VORR V17.B16, b.B16, b.B16; \
	VORR V18.B16, c.B16, c.B16; \
	VORR V19.B16, d.B16, d.B16

// GROWN gathers in V25 what differs from the cells kept.
#define GROWN(at, a, b, c, d) \
	FETCH(at, V16, V17, V18, V19); \
	VEOR a.B16, V16.B16, V16.B16; \
	VEOR b.B16, V17.B16, V17.B16; \
	VEOR c.B16, V18.B16, V18.B16; \
	VEOR d.B16, V19.B16, V19.B16; \
	VORR V17.B16, V16.B16, V16.B16; \
	VORR V19.B16, V18.B16, V18.B16; \
	VORR V16.B16, V25.B16, V25.B16; \
	VORR V18.B16, V25.B16, V25.B16

#define COUNT(spare, rows) \
	VCNT rows.B16, spare.B16; \
	VADD spare.B16, V20.B16, V20.B16

// SIDE shifts into a register the four bits in each lane of V20.
#define SIDE(to) \
	SHIFT(26, 20, 20); \
	VADDV V20.S4, V20; \
	VMOV V20.S[0], R10; \
	EXTR $16, to, R10, to

#define TAKE_ONE(rows, n, inside, left, right) \
	VAND inside.B16, rows.B16, rows.B16; \
	SHIFT(29, n, 20); \
	SHIFT(30, n, 21); \
	WITHOUT(V20, left); \
	WITHOUT(V21, right)

// TAKE takes eight rows out of Open, and moves on. They are the upper or lower
// lanes of V0-V7.
#define TAKE(zip) \
	zip V2.S4, V0.S4, V8.S4; \
	zip V6.S4, V4.S4, V9.S4; \
	zip V7.S4, V5.S4, V10.S4; \
	zip V3.S4, V1.S4, V11.S4; \
	ADD R2, R1, R10; \
	VLD4 (R1), [V12.S4, V13.S4, V14.S4, V15.S4]; \
	VLD4 (R10), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	TAKE_ONE(V8, 8, V22, V12, V16); \
	TAKE_ONE(V9, 9, V23, V13, V17); \
	TAKE_ONE(V10, 10, V22, V14, V18); \
	TAKE_ONE(V11, 11, V23, V15, V19); \
	VST4.P [V12.S4, V13.S4, V14.S4, V15.S4], 64(R1); \
	VST4 [V16.S4, V17.S4, V18.S4, V19.S4], (R10)

// func floodVector(floor, open *uint64, stripBytes, shift, steps int, result *Flooded)
TEXT ·floodVector(SB), 0, $1552-48
	MOVD floor+0(FP), R0
	MOVD open+8(FP), R1
	MOVD stripBytes+16(FP), R2
	MOVD shift+24(FP), R3
	MOVD steps+32(FP), R4
	MOVD result+40(FP), R9
	ADD $16, RSP, R5
	VMOVI $0, V31.B16
	VDUP R3, V29.S4
	SUB $32, R3
	VDUP R3, V30.S4
	VSUB V29.S4, V31.S4, V27.S4
	VSUB V30.S4, V31.S4, V28.S4
	MOVD R5, R6
	ADD $256, R5, R7 // FLOOR1, and where R6 ends

cut:
	CUT(R0, V0, V1, V2, V3, 0)
	CUT(R0, V4, V5, V6, V7, 4)
	BY_COLOUR(FLOOR0)
	CUT(R1, V8, V9, V10, V11, 8)
	CUT(R1, V12, V13, V14, V15, 12)
	EIGHT(WITHOUT)
	BY_COLOUR(FIRST0)
	ADD $64, R6
	CMP R7, R6
	BNE cut

	MOVD R5, R6
	ADD $LAST0, R5, R11
	ADD $LAST1, R5, R12
	ALL(FETCH, FIRST1)
	STEP64(UP, DOWN, R5)
	ALL(WITH, FIRST0)
	MOVD $0, R3

grow:
	MOVD $(const_floodSteps/2-1), R8

steps:
	STEP64(DOWN, UP, R7)
	STEP64(UP, DOWN, R5)
	SUBS $1, R8
	BNE steps
	KEEP(R11)
	STEP64(DOWN, UP, R7)
	KEEP(R12)
	STEP64(UP, DOWN, R5)
	VMOVI $0, V25.B16
	ALL(GROWN, LAST0)
	ADD $const_floodSteps, R3
	VMOV V25.D[0], R8
	VMOV V25.D[1], R10
	ORR R10, R8
	CBZ R8, done
	CMP R4, R3
	BLT grow

done:
	CMP $0, R8
	CSET EQ, R8
	MOVB R8, Flooded_Finished(R9)
	MOVD R3, Flooded_Steps(R9)
	MOVD open+8(FP), R1
	MOVD $0, R3
	VMOVQ $0xfffffffefffffffe, $0xfffffffefffffffe, V22 // inside the rim
	VUSHR $1, V22.S4, V23.S4
	VMOVQ $0x0000000400000000, $0x0000000c00000008, V26

gained:
	// The even columns are in V0, V5, V2 and V7, and the odd ones in V4, V1, V6 and V3.
	FETCH(LAST0, V0, V1, V2, V3)
	FETCH(LAST1, V4, V5, V6, V7)
	FETCH(FIRST0, V8, V9, V10, V11)
	FETCH(FIRST1, V12, V13, V14, V15)
	EIGHT(WITHOUT)
	VMOVI $0, V20.B16
	EIGHT(COUNT)
	VUADDLV V20.B16, V20
	VMOV V20.H[0], R10
	ADD R10, R3
	VMOV V0.B16, V20.B16
	VSLI $1, V5.S4, V20.S4
	VSLI $2, V2.S4, V20.S4
	VSLI $3, V7.S4, V20.S4
	VSHL $28, V20.S4, V20.S4
	VUSHR $28, V20.S4, V20.S4
	SIDE(R13)
	VMOV V3.B16, V20.B16
	VSRI $1, V6.S4, V20.S4
	VSRI $2, V1.S4, V20.S4
	VSRI $3, V4.S4, V20.S4
	VUSHR $28, V20.S4, V20.S4
	SIDE(R14)
	CMP R5, R6
	BNE notTop
	VZIP1 V4.S4, V0.S4, V20.S4
	FMOVD F20, Flooded_Top(R9)
	VMOV ZR, V0.S[0]
	VMOV ZR, V4.S[0]

notTop:
	ADD $64, R6
	CMP R7, R6
	BNE notBottom
	VZIP2 V3.S4, V7.S4, V20.S4
	VMOV V20.D[1], R10
	MOVD R10, Flooded_Bottom(R9)
	VMOV ZR, V7.S[3]
	VMOV ZR, V3.S[3]

notBottom:
	TAKE(VZIP1)
	TAKE(VZIP2)
	BNE gained
	MOVD R3, Flooded_Cells(R9)
	MOVD R13, Flooded_Left(R9)
	MOVD R14, Flooded_Right(R9)
	RET
