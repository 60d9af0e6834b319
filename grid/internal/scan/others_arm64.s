//go:build !purego

#include "textflag.h"

// KNOWN leaves 0xff in the bytes that are in the set. One outside ASCII looks up 0.
#define KNOWN(v) \
	VAND V29.B16, v.B16, V4.B16; \
	VTBL V4.B16, [V30.B16], V4.B16; \
	VCMEQ V4.B16, v.B16, v.B16; \
	VAND V31.B16, v.B16, v.B16

// func othersVector(dst *int32, src *byte, n int, known *[16]byte) int
// n is a positive multiple of 64.
TEXT ·othersVector(SB), NOSPLIT, $0-40
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD n+16(FP), R2
	MOVD known+24(FP), R3
	VLD1 (R3), [V30.B16]
	VMOVI $0x8f, V29.B16
	VMOVQ $0x8040201008040201, $0x8040201008040201, V31
	MOVD $0, R3 // bytes done
	MOVD $0, R4 // indices written

chunk:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	KNOWN(V0)
	KNOWN(V1)
	KNOWN(V2)
	KNOWN(V3)
	VADDP V1.B16, V0.B16, V0.B16
	VADDP V3.B16, V2.B16, V2.B16
	VADDP V2.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VMOV V0.D[0], R5
	MVN R5, R5
	CBNZ R5, found

next:
	ADD $64, R3
	CMP R2, R3
	BLO chunk
	MOVD R4, ret+32(FP)
	RET

found:
	RBIT R5, R6
	CLZ R6, R6
	ADD R3, R6
	MOVW R6, (R0)(R4<<2)
	ADD $1, R4
	SUB $1, R5, R6
	ANDS R6, R5
	BNE found
	B next
