//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "bits_arm64.h"

// The search lives in V0-V15, in a Window's order: lane l of V(2i) is row 8l+i of
// the top blocks, and V(2i+1) is the same for the bottom ones. R0 and R1 point at
// the top and bottom pairs of blocks, and R2 at the Scratch. V31 is 0.

#define BLOCK 256
#define PLANE 64
#define FRESH0 Scratch_Fresh
#define FRESH1 Scratch_Fresh+256
#define FLOOR0 Scratch_Spill
#define FLOOR1 Scratch_Spill+256
#define BEFORE Scratch_Spill+512

#define OR(from, to) VORR from.B16, to.B16, to.B16
#define WITHOUT(mask, v) VBIT mask.B16, V31.B16, v.B16
#define LOWER(row) VUSHR $1, row.S4, row.S4
#define HIGHER(row) VADD row.S4, row.S4, row.S4

// LOAD4 joins 16 bytes from each of four planes into four registers of rows.
// The planes on the right lie gap bytes after those on the left.
#define LOAD4(at, up, down, gap, a, b, c, d) \
	FMOVQ (at)(up), F16; \
	FMOVQ (at+gap)(up), F17; \
	FMOVQ (at)(down), F18; \
	FMOVQ (at+gap)(down), F19; \
	VZIP1 V17.H8, V16.H8, a.H8; \
	VZIP1 V19.H8, V18.H8, b.H8; \
	VZIP2 V17.H8, V16.H8, c.H8; \
	VZIP2 V19.H8, V18.H8, d.H8

#define LOAD16(at, up, down, gap) \
	LOAD4(at, up, down, gap, V0, V1, V2, V3); \
	LOAD4(at+16, up, down, gap, V4, V5, V6, V7); \
	LOAD4(at+32, up, down, gap, V8, V9, V10, V11); \
	LOAD4(at+48, up, down, gap, V12, V13, V14, V15)

// STORE4 undoes LOAD4, for V20-V23.
#define STORE4(at, up, down) \
	VUZP1 V22.H8, V20.H8, V16.H8; \
	VUZP2 V22.H8, V20.H8, V17.H8; \
	VUZP1 V23.H8, V21.H8, V18.H8; \
	VUZP2 V23.H8, V21.H8, V19.H8; \
	FMOVQ F16, (at)(up); \
	FMOVQ F17, (at+BLOCK)(up); \
	FMOVQ F18, (at)(down); \
	FMOVQ F19, (at+BLOCK)(down)

#define SPILL(at) \
	ADD $(at), R2, R10; \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R10); \
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R10); \
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R10); \
	VST1 [V12.S4, V13.S4, V14.S4, V15.S4], (R10)

// NEXT4 loads the next four spilled registers from R10, into V16-V19.
#define NEXT4 VLD1.P 64(R10), [V16.S4, V17.S4, V18.S4, V19.S4]

// PAIR steps two neighbouring registers a and b. both holds a|b, and upper holds
// that and the rows above. It leaves the same in them for the pair c and d below,
// so no old register has to be copied.
#define PAIR(shiftA, shiftB, a, b, c, d, both, upper, floorA, floorB) \
	VORR both.B16, c.B16, V26.B16; \
	VORR c.B16, d.B16, both.B16; \
	shiftA(a); \
	OR(upper, a); \
	VORR both.B16, b.B16, upper.B16; \
	shiftB(b); \
	OR(V26, b); \
	VAND floorA.B16, a.B16, a.B16; \
	VAND floorB.B16, b.B16, b.B16

#define LAST_PAIR(shiftA, shiftB, a, b, below, both, upper, floorA, floorB) \
	OR(below, both); \
	shiftA(a); \
	OR(upper, a); \
	shiftB(b); \
	OR(both, b); \
	VAND floorA.B16, a.B16, a.B16; \
	VAND floorB.B16, b.B16, b.B16

// STEP moves every cell to its neighbours on the given floor. The rows above
// V0 and V1 are V14 and V15 moved up a lane, and those below V14 and V15 are V0
// and V1 moved down (V24, V25).
#define STEP(shiftA, shiftB, floor) \
	ADD $(floor), R2, R10; \
	VEXT $12, V14.B16, V31.B16, V22.B16; \
	VEXT $12, V15.B16, V14.B16, V23.B16; \
	VEXT $4, V1.B16, V0.B16, V24.B16; \
	VEXT $4, V31.B16, V1.B16, V25.B16; \
	VORR V0.B16, V2.B16, V20.B16; \
	VORR V1.B16, V3.B16, V21.B16; \
	OR(V20, V22); \
	OR(V21, V23); \
	NEXT4; \
	PAIR(shiftA, shiftB, V0, V2, V4, V6, V20, V22, V16, V18); \
	PAIR(shiftA, shiftB, V1, V3, V5, V7, V21, V23, V17, V19); \
	NEXT4; \
	PAIR(shiftA, shiftB, V4, V6, V8, V10, V20, V22, V16, V18); \
	PAIR(shiftA, shiftB, V5, V7, V9, V11, V21, V23, V17, V19); \
	NEXT4; \
	PAIR(shiftA, shiftB, V8, V10, V12, V14, V20, V22, V16, V18); \
	PAIR(shiftA, shiftB, V9, V11, V13, V15, V21, V23, V17, V19); \
	NEXT4; \
	LAST_PAIR(shiftA, shiftB, V12, V14, V24, V20, V22, V16, V18); \
	LAST_PAIR(shiftA, shiftB, V13, V15, V25, V21, V23, V17, V19)

#define TO_COLOUR1 STEP(LOWER, HIGHER, FLOOR1)
#define TO_COLOUR0 STEP(HIGHER, LOWER, FLOOR0)

#define PREPARE \
	VMOVI $0, V31.B16; \
	LOAD16(PLANE, R0, R1, BLOCK); \
	SPILL(FLOOR1); \
	LOAD16(0, R0, R1, BLOCK); \
	SPILL(FLOOR0)

#define WITHOUT4(e, f, g, h, a, b, c, d) \
	WITHOUT(e, a); \
	WITHOUT(f, b); \
	WITHOUT(g, c); \
	WITHOUT(h, d)

#define OR4(a, b, c, d, e, f, g, h) \
	OR(a, e); \
	OR(b, f); \
	OR(c, g); \
	OR(d, h)

// CLAIM adds four registers to the plane at R4 and R5, except where the plane at
// R6 and R7 has them, and leaves the new frontier in them. R10 runs through BEFORE.
#define CLAIM(at, a, b, c, d) \
	LOAD4(at, R6, R7, BLOCK, V20, V21, V22, V23); \
	WITHOUT4(V20, V21, V22, V23, a, b, c, d); \
	LOAD4(at, R4, R5, BLOCK, V20, V21, V22, V23); \
	WITHOUT4(V20, V21, V22, V23, a, b, c, d); \
	OR4(a, b, c, d, V20, V21, V22, V23); \
	STORE4(at, R4, R5); \
	NEXT4; \
	WITHOUT4(V16, V17, V18, V19, a, b, c, d)

// FOLD gathers V0-V15 in V0-V3.
#define FOLD \
	OR4(V4, V5, V6, V7, V0, V1, V2, V3); \
	OR4(V8, V9, V10, V11, V12, V13, V14, V15); \
	OR4(V12, V13, V14, V15, V0, V1, V2, V3)

// func advanceVector(top, bottom *Block, own, other int, seeds *Snapshot, scratch *Scratch) uint32
TEXT ·advanceVector(SB), NOSPLIT, $0-52
	MOVD top+0(FP), R0
	MOVD bottom+8(FP), R1
	MOVD own+16(FP), R5
	MOVD other+24(FP), R7
	MOVD seeds+32(FP), R8
	MOVD scratch+40(FP), R2
	ADD R0, R5, R4
	ADD R0, R7, R6
	ADD R1, R5
	ADD R1, R7
	PREPARE
	ADD $(2*PLANE), R8, R9
	LOAD16(0, R8, R9, PLANE)
	MOVD $(const_RoundSteps/2-1), R3

steps:
	TO_COLOUR1
	TO_COLOUR0
	SUBS $1, R3
	BNE steps
	SPILL(BEFORE)
	TO_COLOUR1
	TO_COLOUR0

	ADD $(BEFORE), R2, R10
	CLAIM(0, V0, V1, V2, V3)
	CLAIM(16, V4, V5, V6, V7)
	CLAIM(32, V8, V9, V10, V11)
	CLAIM(48, V12, V13, V14, V15)
	SPILL(FRESH0)

	FOLD
	OR(V2, V0)
	OR(V3, V1)
	WEIGHTS(V30)
	VCMTST V0.B16, V0.B16, V0.B16
	VCMTST V1.B16, V1.B16, V1.B16
	GATHER(V30, V0, V1, V2, V3)
	VADDP V0.B16, V0.B16, V0.B16
	VMOV V0.S[0], R3
	MOVW R3, ret+48(FP)
	RET

// GROWN gathers in V20 and V21 the cells of four registers that are new since the spill at R10.
#define GROWN(a, b, c, d) \
	NEXT4; \
	VBSL a.B16, V31.B16, V16.B16; \
	VBSL b.B16, V31.B16, V17.B16; \
	VBSL c.B16, V31.B16, V18.B16; \
	VBSL d.B16, V31.B16, V19.B16; \
	OR4(V16, V17, V18, V19, V20, V21, V20, V21)

// MERGE adds four registers to a plane, and leaves in them the cells that were new.
#define MERGE(at, a, b, c, d) \
	LOAD4(at, R0, R1, BLOCK, V20, V21, V22, V23); \
	WITHOUT4(V20, V21, V22, V23, a, b, c, d); \
	OR4(a, b, c, d, V20, V21, V22, V23); \
	STORE4(at, R0, R1)

// MERGE16 also leaves the new cells in the Scratch, and folds them.
#define MERGE16(at, fresh) \
	MERGE(at, V0, V1, V2, V3); \
	MERGE(at+16, V4, V5, V6, V7); \
	MERGE(at+32, V8, V9, V10, V11); \
	MERGE(at+48, V12, V13, V14, V15); \
	SPILL(fresh); \
	FOLD

// HALVES leaves in R4 the OR of a register's two halves.
#define HALVES(v) \
	VMOV v.D[0], R4; \
	VMOV v.D[1], R5; \
	ORR R5, R4

// SIDE shifts a bit into R3: whether R4 is other than zero.
#define SIDE \
	CMP $1, R4; \
	ADC R3, R3, R3

// func floodVector(top, bottom *Block, scratch *Scratch) Sides
TEXT ·floodVector(SB), NOSPLIT, $0-28
	MOVD top+0(FP), R0
	MOVD bottom+8(FP), R1
	MOVD scratch+16(FP), R2
	PREPARE
	LOAD16(2*PLANE, R0, R1, BLOCK)
	B probe

	// Six steps between two probes: with two, four or ten a flood is no faster.
grow:
	MOVD $3, R3

steps:
	TO_COLOUR1
	TO_COLOUR0
	SUBS $1, R3
	BNE steps

probe:
	SPILL(BEFORE)
	TO_COLOUR1
	SPILL(FRESH1)
	TO_COLOUR0
	ADD $(BEFORE), R2, R10
	VMOVI $0, V20.B16
	VMOVI $0, V21.B16
	GROWN(V0, V1, V2, V3)
	GROWN(V4, V5, V6, V7)
	GROWN(V8, V9, V10, V11)
	GROWN(V12, V13, V14, V15)
	OR(V21, V20)
	HALVES(V20)
	CBNZ R4, grow

	// V27 gathers the rows that hold column 0, and V28 those that hold column 63.
	MERGE16(2*PLANE, FRESH0)
	VORR V0.B16, V1.B16, V27.B16
	VORR V2.B16, V3.B16, V28.B16
	ADD $(FRESH1), R2, R10
	VLD1.P 64(R10), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P 64(R10), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P 64(R10), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1 (R10), [V12.S4, V13.S4, V14.S4, V15.S4]
	MERGE16(3*PLANE, FRESH1)
	OR4(V0, V1, V2, V3, V28, V28, V27, V27)

	MOVD $0, R3
	HALVES(V28)
	AND $0x8000000080000000, R4
	SIDE
	HALVES(V27)
	AND $0x0000000100000001, R4
	SIDE
	MOVWU (FRESH0+252)(R2), R4
	MOVWU (FRESH1+252)(R2), R5
	ORR R5, R4
	SIDE
	MOVWU (FRESH0)(R2), R4
	MOVWU (FRESH1)(R2), R5
	ORR R5, R4
	SIDE
	MOVW R3, ret+24(FP)
	RET
