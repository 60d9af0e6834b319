//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "step_arm64.h"

// The upper window is in V0-V7, and the lower in V8-V15. R3 points at the upper
// one's Visit. R5 and R6 point at the floor of each colour, and R7 at an earlier step.
// VLD4 and VST4 turn eight words into four registers, one for each row of a word.

#define UPPER 0
#define LOWER 1

// FIND points R11 and R12 at a window's strips, in the plane that starts at a register.
#define FIND(which, plane) \
	MOVW (which*Visit__size+Visit_At)(R3), R11; \
	ADD R11<<3, plane, R11; \
	ADD R1, R11, R12

#define NEXT_PLANE \
	ADD R2, R11; \
	ADD R2, R12

#define LOAD \
	VLD4 (R11), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	VLD4 (R12), [V20.H8, V21.H8, V22.H8, V23.H8]

// JOIN puts the left and right strips side by side, for the upper words or the lower.
#define JOIN(zip, to) \
	zip V20.H8, V16.H8, V24.H8; \
	zip V21.H8, V17.H8, V25.H8; \
	zip V22.H8, V18.H8, V26.H8; \
	zip V23.H8, V19.H8, V27.H8; \
	VST1.P [V24.S4, V25.S4, V26.S4, V27.S4], 64(to)

#define FLOOR(which, to) \
	LOAD; \
	ADD $(128*which), to, R10; \
	JOIN(VZIP1, R10); \
	JOIN(VZIP2, R10)

// CENTRE moves rows of seeds to the middle of their lanes.
#define CENTRE(rows, upper, lower) \
	VZIP1 rows.H8, rows.H8, upper.H8; \
	VZIP2 rows.H8, rows.H8, lower.H8; \
	VAND V30.B16, upper.B16, upper.B16; \
	VAND V30.B16, lower.B16, lower.B16

#define PREPARE(which, a, b, c, d, e, f, g, h) \
	ADD $(which*Visit__size+Visit_Seeds), R3, R11; \
	VLD4 (R11), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	CENTRE(V16, a, e); \
	CENTRE(V17, b, f); \
	CENTRE(V18, c, g); \
	CENTRE(V19, d, h); \
	FIND(which, R0); \
	FLOOR(which, R5); \
	NEXT_PLANE; \
	FLOOR(which, R6)

#define TWICE(step) \
	step(DOWN, UP, R6); \
	step(UP, DOWN, R5)

// TAKE adds one row of each word to Taken, in left and right. It leaves the new
// frontier of the left strip in upper, and of the right one in lower.
#define TAKE(at, upper, lower, left, right) \
	FMOVQ (at)(R7), F26; \
	FMOVQ (at+64)(R7), F27; \
	VUZP1 V27.H8, V26.H8, V24.H8; \
	VUZP2 V27.H8, V26.H8, V25.H8; \
	VUZP2 lower.H8, upper.H8, V26.H8; \
	VUZP1 lower.H8, upper.H8, upper.H8; \
	VORR left.B16, V24.B16, V24.B16; \
	VORR right.B16, V25.B16, V25.B16; \
	VORR upper.B16, left.B16, left.B16; \
	VORR V26.B16, right.B16, right.B16; \
	VMOV V26.B16, lower.B16; \
	WITHOUT(V24, upper); \
	WITHOUT(V25, lower)

#define STORE \
	VST4 [V16.H8, V17.H8, V18.H8, V19.H8], (R11); \
	VST4 [V20.H8, V21.H8, V22.H8, V23.H8], (R12)

// SPREAD adds a strip's new frontier to Front, in w-z. It leaves in a register a
// bit for each word's left half that has some, and above those for the right halves.
#define SPREAD(a, b, c, d, w, x, y, z, footprint) \
	VORR a.B16, w.B16, w.B16; \
	VORR b.B16, x.B16, x.B16; \
	VORR c.B16, y.B16, y.B16; \
	VORR d.B16, z.B16, z.B16; \
	VORR b.B16, a.B16, a.B16; \
	VORR d.B16, c.B16, c.B16; \
	VORR c.B16, a.B16, a.B16; \
	VCMTST a.B16, a.B16, a.B16; \
	VAND V29.B16, a.B16, a.B16; \
	VADDV a.H8, a; \
	VMOV a.H[0], footprint

#define CLAIM(which, a, b, c, d, e, f, g, h) \
	FIND(which, R8); \
	LOAD; \
	TAKE(128*which, a, e, V16, V20); \
	TAKE(128*which+16, b, f, V17, V21); \
	TAKE(128*which+32, c, g, V18, V22); \
	TAKE(128*which+48, d, h, V19, V23); \
	STORE; \
	NEXT_PLANE; \
	LOAD; \
	SPREAD(a, b, c, d, V16, V17, V18, V19, R13); \
	SPREAD(e, f, g, h, V20, V21, V22, V23, R14); \
	STORE; \
	ORR R14<<8, R13; \
	LSR $8, R14; \
	MOVH R13, (which*Visit__size+Visit_Footprint)(R3); \
	MOVB R14, (which*Visit__size+Visit_Footprint+2)(R3)

// func advanceVector(words *uint64, stripBytes, planeBytes int, visits *Visit, n int)
TEXT ·advanceVector(SB), 0, $784-40
	MOVD words+0(FP), R0
	MOVD stripBytes+8(FP), R1
	MOVD planeBytes+16(FP), R2
	MOVD visits+24(FP), R3
	MOVD n+32(FP), R4
	ADD $16, RSP, R5
	ADD $256, R5, R6
	ADD $512, R5, R7
	ADD R2<<1, R0, R8 // Taken
	VMOVQ $0x0808040402020101, $0x8080404020201010, V29
	VMOVQ $0x00ffff0000ffff00, $0x00ffff0000ffff00, V30
	VMOVI $0, V31.B16

next:
	MOVD $(const_RoundSteps/2-1), R9
	PREPARE(UPPER, V0, V1, V2, V3, V4, V5, V6, V7)
	SUBS $2, R4
	BLT one
	PREPARE(LOWER, V8, V9, V10, V11, V12, V13, V14, V15)

two:
	TWICE(STEP64)
	SUBS $1, R9
	BNE two
	KEEP(R7)
	TWICE(STEP64)
	CLAIM(UPPER, V0, V1, V2, V3, V4, V5, V6, V7)
	CLAIM(LOWER, V8, V9, V10, V11, V12, V13, V14, V15)
	ADD $(2*Visit__size), R3
	CBNZ R4, next
	RET

one:
	TWICE(STEP32)
	SUBS $1, R9
	BNE one
	KEEP(R7)
	TWICE(STEP32)
	CLAIM(UPPER, V0, V1, V2, V3, V4, V5, V6, V7)
	RET
