//go:build !purego

#include "textflag.h"
#include "bits_arm64.h"

#define ROW(even, odd) \
	VLD2.P (R3)(R4), [even.B16, odd.B16]; \
	VCMEQ V30.B16, even.B16, even.B16; \
	VCMEQ V30.B16, odd.B16, odd.B16

// func packChessVector(zero, one *uint64, n int, text *byte, stride, ahead int, symbol byte)
TEXT ·packChessVector(SB), NOSPLIT, $0-49
	MOVD zero+0(FP), R0
	MOVD one+8(FP), R1
	MOVD n+16(FP), R2
	MOVD text+24(FP), R3
	MOVD stride+32(FP), R4
	MOVD ahead+40(FP), R5
	MOVBU symbol+48(FP), R6
	ADD R3, R5
	VDUP R6, V30.B16
	WEIGHTS(V31)

word:
	ROW(V0, V1)
	ROW(V2, V3)
	ROW(V4, V5)
	ROW(V6, V7)
	GATHER(V31, V0, V3, V4, V7)
	GATHER(V31, V1, V2, V5, V6)
	STORE_WORDS(V0, V1, R0, R1)
	PRFM (R5), PLDL2KEEP
	PRFM 64(R5), PLDL2KEEP
	ADD $128, R5
	SUBS $1, R2
	BNE word
	RET
