//go:build !purego

#include "textflag.h"
#include "bits_arm64.h"

// LOOK_UP gathers the kinds of some symbols in V24, and leaves 0xff in floor and
// in letters where they have those bits.
#define LOOK_UP(floor, letters) \
	VUMIN V27.B16, floor.B16, floor.B16; \
	VAND V28.B16, floor.B16, floor.B16; \
	VTBL floor.B16, [V30.B16], floor.B16; \
	VORR floor.B16, V24.B16, V24.B16; \
	VCMTST V25.B16, floor.B16, letters.B16; \
	VCMTST V26.B16, floor.B16, floor.B16

#define FINISH_ROW(a, b, c, d) \
	LOOK_UP(a, V4); \
	LOOK_UP(b, V5); \
	LOOK_UP(c, V6); \
	LOOK_UP(d, V7); \
	GATHER(V31, a, b, c, d); \
	GATHER(V31, V4, V5, V6, V7); \
	STORE_WORDS(a, V4, R0, R1); \
	PRFM (R5), PLDL2KEEP; \
	ADD $64, R5; \
	SUBS $1, R2

// func packDoorsVector(floor, letters *uint64, rows int, text *byte, stride, ahead int, table *[16]byte, split bool) (kinds uint8)
TEXT ·packDoorsVector(SB), NOSPLIT, $0-65
	MOVD floor+0(FP), R0
	MOVD letters+8(FP), R1
	MOVD rows+16(FP), R2
	MOVD text+24(FP), R3
	MOVD stride+32(FP), R4
	MOVD ahead+40(FP), R5
	MOVD table+48(FP), R6
	MOVBU split+56(FP), R7
	ADD R3, R5
	VLD1 (R6), [V30.B16]
	WEIGHTS(V31)
	VMOVI $0, V24.B16
	VMOVI $0x40, V25.B16
	VMOVI $0x80, V26.B16
	VMOVI $0x5f, V27.B16
	VMOVI $0x0f, V28.B16
	ADD $32, R3, R6
	CBNZ R7, splitRow

plainRow:
	VLD1.P (R3)(R4), [V0.B16, V1.B16, V2.B16, V3.B16]
	FINISH_ROW(V0, V1, V2, V3)
	BNE plainRow
	B done

splitRow:
	VLD2.P (R3)(R4), [V0.B16, V1.B16]
	VLD2.P (R6)(R4), [V2.B16, V3.B16]
	FINISH_ROW(V0, V2, V1, V3)
	BNE splitRow

done:
	VMOV V24.D[0], R0
	VMOV V24.D[1], R1
	ORR R1, R0
	ORR R0>>32, R0
	ORR R0>>16, R0
	ORR R0>>8, R0
	MOVB R0, kinds+64(FP)
	RET
