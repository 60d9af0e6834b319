//go:build !purego

#include "textflag.h"

// func othersAVX2(dst *int32, src *byte, n int, a, b byte) int
// n is a positive multiple of 64.
TEXT ·othersAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	MOVBLZX a+24(FP), AX
	MOVBLZX b+25(FP), BX
	VMOVD AX, X0
	VMOVD BX, X1
	VPBROADCASTB X0, Y0
	VPBROADCASTB X1, Y1
	XORL DX, DX // bytes done
	XORL R8, R8 // indices written

chunk:
	VMOVDQU (SI)(DX*1), Y2
	VMOVDQU 32(SI)(DX*1), Y4
	VPCMPEQB Y0, Y2, Y3
	VPCMPEQB Y1, Y2, Y2
	VPCMPEQB Y0, Y4, Y5
	VPCMPEQB Y1, Y4, Y4
	VPOR Y2, Y3, Y2
	VPOR Y4, Y5, Y4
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
