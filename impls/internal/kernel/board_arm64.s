//go:build !purego

#include "textflag.h"
#include "bits_arm64.h"

#define WITHIN(v) \
	VSUB V28.B16, v.B16, v.B16; \
	VUMIN V29.B16, v.B16, V2.B16; \
	VCMEQ V2.B16, v.B16, v.B16; \
	VAND V31.B16, v.B16, v.B16

// func packBoardVector(dst *Board, cells *byte, rows, cols int, first, span byte)
// rows*cols >= 32. A row too near the end is cut from the last 32 bytes.
TEXT ·packBoardVector(SB), NOSPLIT, $0-34
	MOVD dst+0(FP), R0
	MOVD cells+8(FP), R1
	MOVD rows+16(FP), R2
	MOVD cols+24(FP), R3
	MOVBU first+32(FP), R4
	MOVBU span+33(FP), R5
	VDUP R4, V28.B16
	VDUP R5, V29.B16
	WEIGHTS(V31)
	MOVD $1, R4
	LSL R3, R4
	SUB $1, R4 // the columns in use
	MUL R2, R3, R5
	SUB $32, R5 // the last place to load from
	MOVD $0, R6 // the row
	MOVD $0, R7 // where it starts

row:
	CMP R5, R7
	CSEL HI, R5, R7, R8
	ADD R1, R8, R9
	VLD1 (R9), [V0.B16, V1.B16]
	WITHIN(V0)
	WITHIN(V1)
	VADDP V1.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VMOV V0.S[0], R9
	SUB R8, R7, R8
	LSR R8, R9
	AND R4, R9
	LSR $2, R6, R8
	BFI $3, R6, $2, R8
	MOVW R9, (R0)(R8<<2)
	ADD R3, R7
	ADD $1, R6
	CMP R2, R6
	BLO row
	RET

// A board is in eight registers. Every other one has rows 0-15, and the rest rows
// 16-31: lane l of the i-th of those is row 4l+i. V0-V7 are the free cells, and V31 is 0.
#define LOAD(from, a, b, c, d, e, f, g, h) \
	VLD1.P 64(from), [a.S4, b.S4, c.S4, d.S4]; \
	VLD1 (from), [e.S4, f.S4, g.S4, h.S4]

// ROW moves a frontier register to its neighbours that are still free, and takes
// those. above holds the old rows above, and is left with the old row itself.
#define ROW(above, row, below, free) \
	VADD row.S4, row.S4, V28.S4; \
	VUSHR $1, row.S4, V29.S4; \
	VORR above.B16, V28.B16, V28.B16; \
	VORR below.B16, V29.B16, V29.B16; \
	VMOV row.B16, above.B16; \
	VORR V28.B16, V29.B16, row.B16; \
	VAND free.B16, row.B16, row.B16; \
	VEOR row.B16, free.B16, free.B16

#define STEP(a, b, c, d, e, f, g, h) \
	VEXT $12, g.B16, V31.B16, V24.B16; \
	VEXT $12, h.B16, g.B16, V25.B16; \
	VEXT $4, b.B16, a.B16, V26.B16; \
	VEXT $4, V31.B16, b.B16, V27.B16; \
	ROW(V24, a, c, V0); \
	ROW(V25, b, d, V1); \
	ROW(V24, c, e, V2); \
	ROW(V25, d, f, V3); \
	ROW(V24, e, g, V4); \
	ROW(V25, f, h, V5); \
	ROW(V24, g, V26, V6); \
	ROW(V25, h, V27, V7)

// FOLD leaves R4 other than zero if V28 is.
#define FOLD \
	VMOV V28.D[0], R4; \
	VMOV V28.D[1], R5; \
	ORR R5, R4

#define ANY(a, b, c, d, e, f, g, h) \
	VORR a.B16, b.B16, V28.B16; \
	VORR c.B16, d.B16, V29.B16; \
	VORR e.B16, V28.B16, V28.B16; \
	VORR f.B16, V29.B16, V29.B16; \
	VORR g.B16, V28.B16, V28.B16; \
	VORR h.B16, V29.B16, V29.B16; \
	VORR V29.B16, V28.B16, V28.B16; \
	FOLD

// EXITS gathers in V28 the exits that four registers of the runner stand on.
#define EXITS(from, a, b, c, d) \
	VLD1 (from), [V24.S4, V25.S4, V26.S4, V27.S4]; \
	VAND a.B16, V24.B16, V24.B16; \
	VORR V24.B16, V28.B16, V28.B16; \
	VAND b.B16, V25.B16, V25.B16; \
	VAND c.B16, V26.B16, V26.B16; \
	VAND d.B16, V27.B16, V27.B16; \
	VORR V25.B16, V26.B16, V26.B16; \
	VORR V27.B16, V28.B16, V28.B16; \
	VORR V26.B16, V28.B16, V28.B16

// func raceBoardVector(floor, fire, runner, exits *Board) int
TEXT ·raceBoardVector(SB), NOSPLIT, $0-40
	MOVD floor+0(FP), R0
	MOVD fire+8(FP), R1
	MOVD runner+16(FP), R2
	MOVD exits+24(FP), R3
	LOAD(R0, V0, V1, V2, V3, V4, V5, V6, V7)
	LOAD(R1, V8, V9, V10, V11, V12, V13, V14, V15)
	LOAD(R2, V16, V17, V18, V19, V20, V21, V22, V23)
	VMOVI $0, V31.B16
	ADD $64, R3, R2
	MOVD $0, R0

minute:
	ADD $1, R0
	STEP(V8, V9, V10, V11, V12, V13, V14, V15)
	STEP(V16, V17, V18, V19, V20, V21, V22, V23)
	VMOVI $0, V28.B16
	EXITS(R3, V16, V17, V18, V19)
	EXITS(R2, V20, V21, V22, V23)
	FOLD
	CBNZ R4, done
	ANY(V16, V17, V18, V19, V20, V21, V22, V23)
	CBNZ R4, minute
	MOVD $0, R0

done:
	MOVD R0, ret+32(FP)
	RET

// LESS sets each of V0-V7 to the floor, in V16-V23, less one of eight registers that are part of it.
#define LESS(a, b, c, d, e, f, g, h) \
	VEOR a.B16, V16.B16, V0.B16; \
	VEOR b.B16, V17.B16, V1.B16; \
	VEOR c.B16, V18.B16, V2.B16; \
	VEOR d.B16, V19.B16, V3.B16; \
	VEOR e.B16, V20.B16, V4.B16; \
	VEOR f.B16, V21.B16, V5.B16; \
	VEOR g.B16, V22.B16, V6.B16; \
	VEOR h.B16, V23.B16, V7.B16

// func floodBoardVector(floor, seen *Board)
TEXT ·floodBoardVector(SB), NOSPLIT, $0-16
	MOVD floor+0(FP), R0
	MOVD seen+8(FP), R1
	MOVD R1, R2
	LOAD(R0, V16, V17, V18, V19, V20, V21, V22, V23)
	LOAD(R2, V8, V9, V10, V11, V12, V13, V14, V15)
	VMOVI $0, V31.B16
	LESS(V8, V9, V10, V11, V12, V13, V14, V15)

level:
	STEP(V8, V9, V10, V11, V12, V13, V14, V15)
	ANY(V8, V9, V10, V11, V12, V13, V14, V15)
	CBNZ R4, level

	LESS(V0, V1, V2, V3, V4, V5, V6, V7)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R1)
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R1)
	RET
