//go:build !purego

#include "textflag.h"

// A byte shuffle that puts the even bytes before the odd ones.
DATA evenThenOdd<>+0(SB)/8, $0x0e0c0a0806040200
DATA evenThenOdd<>+8(SB)/8, $0x0f0d0b0907050301
GLOBL evenThenOdd<>(SB), RODATA|NOPTR, $16

// AX = the even cells that hold the symbol, with the odd ones above them.
#define MATCH \
	VPCMPEQB (SI), Y0, Y2; \
	VPSHUFB Y1, Y2, Y2; \
	VPERMQ $0xd8, Y2, Y2; \
	VPMOVMSKB Y2, AX

#define SAVE \
	MOVW AX, (DI)(DX*1); \
	SHRL $16, AX; \
	MOVW AX, (BX)(DX*1)

// func packRowAVX2(even, odd *uint16, src *byte, blocks int, symbol byte, last uint32)
TEXT ·packRowAVX2(SB), NOSPLIT, $0-40
	MOVQ even+0(FP), DI
	MOVQ odd+8(FP), BX
	MOVQ src+16(FP), SI
	MOVQ blocks+24(FP), CX
	MOVBLZX symbol+32(FP), AX
	VMOVD AX, X0
	VPBROADCASTB X0, Y0
	VBROADCASTI128 evenThenOdd<>(SB), Y1
	XORL DX, DX
	DECQ CX
	JZ final

block:
	MATCH
	SAVE
	ADDQ $32, SI
	ADDQ $256, DX
	DECQ CX
	JNZ block

final:
	MATCH
	MOVL last+36(FP), CX
	ANDL CX, AX
	SAVE
	VZEROUPPER
	RET
