//go:build !purego

#include "textflag.h"
#include "bits_arm64.h"

#define BLOCK 256
#define PLANE 64

// R0 points at a block's plane of colour 0, R2 at its text, and R1 counts the
// blocks. R3 is the stride, and R4 is 8 times that.
// R8 runs through the next band: the CPU does not predict 32 rows at once.
#define PREPARE \
	LSL $3, R3, R4; \
	ADD R4<<2, R2, R8; \
	WEIGHTS(V31)

// FOUR packs the row at R5 and the three that are 8, 16 and 24 below it. VLD2
// parts the even columns from the odd ones, and match leaves 0xff in the bytes that count.
#define FOUR(match, even, odd) \
	MOVD R5, R9; \
	VLD2.P (R9)(R4), [V0.B16, V1.B16]; \
	VLD2.P (R9)(R4), [V2.B16, V3.B16]; \
	VLD2.P (R9)(R4), [V4.B16, V5.B16]; \
	VLD2 (R9), [V6.B16, V7.B16]; \
	match(V0); \
	match(V1); \
	match(V2); \
	match(V3); \
	match(V4); \
	match(V5); \
	match(V6); \
	match(V7); \
	GATHER(V31, V0, V2, V4, V6); \
	GATHER(V31, V1, V3, V5, V7); \
	STORE_WORDS(V0, V1, even, odd); \
	ADD R3, R5; \
	PRFM (R8), PLDL1KEEP; \
	PRFM 64(R8), PLDL1KEEP; \
	ADD $128, R8

// PACK packs one block, and moves on to the next.
#define PACK(match) \
	MOVD R2, R5; \
	MOVD R0, R6; \
	ADD $PLANE, R0, R7; \
	MOVD $4, R10; \
rows: \
	FOUR(match, R6, R7); \
	FOUR(match, R7, R6); \
	SUBS $1, R10; \
	BNE rows; \
	ADD $32, R2; \
	ADD $BLOCK, R0

// V28 holds the lowest symbol, and V29 how many more there are.
#define WITHIN(v) \
	VSUB V28.B16, v.B16, v.B16; \
	VUMIN V29.B16, v.B16, V16.B16; \
	VCMEQ V16.B16, v.B16, v.B16

// func packVector(first *Plane, blocks int, text *byte, stride int, low, high byte)
TEXT ·packVector(SB), NOSPLIT, $0-34
	MOVD first+0(FP), R0
	MOVD blocks+8(FP), R1
	MOVD text+16(FP), R2
	MOVD stride+24(FP), R3
	MOVBU low+32(FP), R5
	MOVBU high+33(FP), R6
	SUB R5, R6
	VDUP R5, V28.B16
	VDUP R6, V29.B16
	PREPARE

block:
	PACK(WITHIN)
	SUBS $1, R1
	BNE block
	RET

// FLOOR also gathers the row's letters in V24. V30 has the Letters for each value
// of a symbol's low four bits, once everything above the capitals has been lowered to 0x5f.
#define FLOOR(v) \
	VUMIN V26.B16, v.B16, V16.B16; \
	VAND V27.B16, V16.B16, V16.B16; \
	VTBL V16.B16, [V30.B16], V16.B16; \
	VORR V16.B16, V24.B16, V24.B16; \
	VCMEQ V28.B16, v.B16, v.B16

// func packFloorVector(first *Plane, blocks int, text *byte, stride int, floor byte, possible *Letters)
TEXT ·packFloorVector(SB), NOSPLIT, $0-48
	MOVD first+0(FP), R0
	MOVD blocks+8(FP), R1
	MOVD text+16(FP), R2
	MOVD stride+24(FP), R3
	MOVBU floor+32(FP), R5
	MOVD possible+40(FP), R11
	VDUP R5, V28.B16
	VMOVI $0x5f, V26.B16
	VMOVI $0x0f, V27.B16
	VMOVQ $0x0000100804020100, $0x2000000000000000, V30
	PREPARE

block:
	VMOVI $0, V24.B16
	PACK(FLOOR)

	// Fold the 16 bytes of V24 into one.
	VMOV V24.D[0], R5
	VMOV V24.D[1], R6
	ORR R6, R5
	ORR R5>>32, R5
	ORR R5>>16, R5
	ORR R5>>8, R5
	MOVB.P R5, 1(R11)
	SUBS $1, R1
	BNE block
	RET
