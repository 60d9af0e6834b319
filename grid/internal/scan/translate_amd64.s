//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The bit for each high nibble; none for bytes outside ASCII.
DATA highNibbleBit<>+0(SB)/8, $0x8040201008040201
DATA highNibbleBit<>+8(SB)/8, $0
GLOBL highNibbleBit<>(SB), RODATA|NOPTR, $16

// Y4 keeps the least membership byte so far: zero once a byte was no symbol.
#define TRANSLATE(at) \
	VMOVDQU (SI)(at*1), Y5; \
	VPSRLW $4, Y5, Y6; \
	VPAND Y3, Y6, Y6; \
	VPSHUFB Y6, Y2, Y6; \
	VPSHUFB Y5, Y0, Y7; \
	VPAND Y6, Y7, Y7; \
	VPMINUB Y7, Y4, Y4; \
	VPSHUFB Y5, Y1, Y7; \
	VPADDB Y7, Y5, Y5; \
	VMOVDQU Y5, (DI)(at*1)

// func translateVector(dst, src *byte, n int, alphabet *Alphabet) bool
// n >= 32. The last 32 bytes overlap the chunk before them.
TEXT ·translateVector(SB), NOSPLIT, $0-33
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ alphabet+24(FP), AX
	VBROADCASTI128 Alphabet_member(AX), Y0
	VBROADCASTI128 Alphabet_delta(AX), Y1
	VBROADCASTI128 highNibbleBit<>(SB), Y2
	MOVL $15, AX
	VMOVD AX, X3
	VPBROADCASTB X3, Y3
	VPCMPEQB Y4, Y4, Y4
	SUBQ $32, CX
	XORL DX, DX

chunk:
	TRANSLATE(DX)
	ADDQ $32, DX
	CMPQ DX, CX
	JB chunk
	TRANSLATE(CX)

	VPXOR Y5, Y5, Y5
	VPCMPEQB Y5, Y4, Y4
	VPTEST Y4, Y4
	SETEQ ret+32(FP)
	VZEROUPPER
	RET
