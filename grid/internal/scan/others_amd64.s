//go:build !purego

#include "textflag.h"

// func othersVector(dst *int32, src *byte, n int, known *[16]byte) int
// n is a positive multiple of 64.
TEXT ·othersVector(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ known+24(FP), AX
	VBROADCASTI128 (AX), Y0
	XORL DX, DX // bytes done
	XORL R8, R8 // indices written

chunk:
	VMOVDQU (SI)(DX*1), Y2
	VMOVDQU 32(SI)(DX*1), Y4
	VPSHUFB Y2, Y0, Y3
	VPSHUFB Y4, Y0, Y5
	VPCMPEQB Y2, Y3, Y2
	VPCMPEQB Y4, Y5, Y4
	VPMOVMSKB Y2, AX
	VPMOVMSKB Y4, BX
	SHLQ $32, BX
	ORQ BX, AX
	XORQ $-1, AX
	JNZ found

next:
	ADDQ $64, DX
	CMPQ DX, CX
	JB chunk
	MOVQ R8, ret+32(FP)
	VZEROUPPER
	RET

found:
	TZCNTQ AX, BX
	ADDL DX, BX
	MOVL BX, (DI)(R8*4)
	INCQ R8
	BLSRQ AX, AX
	JNZ found
	JMP next
