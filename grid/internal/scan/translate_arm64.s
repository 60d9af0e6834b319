//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// V27 keeps the least membership byte so far: zero once a byte was no symbol.
#define HALF(v) \
	VUSHR $4, v.B16, V2.B16; \
	VAND V28.B16, v.B16, V3.B16; \
	VTBL V2.B16, [V29.B16], V2.B16; \
	VTBL V3.B16, [V30.B16], V4.B16; \
	VTBL V3.B16, [V31.B16], V3.B16; \
	VAND V4.B16, V2.B16, V2.B16; \
	VUMIN V2.B16, V27.B16, V27.B16; \
	VADD V3.B16, v.B16, v.B16

#define TRANSLATE \
	VLD1.P 32(R1), [V0.B16, V1.B16]; \
	HALF(V0); \
	HALF(V1); \
	VST1.P [V0.B16, V1.B16], 32(R0)

// func translateVector(dst, src *byte, n int, alphabet *Alphabet) bool
// n >= 32. The last 32 bytes overlap the chunk before them.
TEXT ·translateVector(SB), NOSPLIT, $0-33
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD n+16(FP), R2
	MOVD alphabet+24(FP), R3
	FMOVQ Alphabet_member(R3), F30
	FMOVQ Alphabet_delta(R3), F31
	VMOVQ $0x8040201008040201, $0, V29 // the bit for each high nibble; none outside ASCII
	VMOVI $0x0f, V28.B16
	VMOVI $0xff, V27.B16
	SUB $32, R2

chunk:
	TRANSLATE
	SUBS $32, R2
	BGT chunk
	ADD R2, R0
	ADD R2, R1
	TRANSLATE

	VMOVI $0, V0.B16
	VCMEQ V0.B16, V27.B16, V27.B16
	VMOV V27.D[0], R0
	VMOV V27.D[1], R1
	ORR R1, R0
	CMP $0, R0
	CSET EQ, R0
	MOVB R0, ret+32(FP)
	RET
