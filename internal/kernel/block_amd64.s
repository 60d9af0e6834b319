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

// AX = the floor, as from MATCH, and R8 = the cells that are not floor or wall.
#define CLASSIFY \
	VMOVDQU (SI), Y2; \
	VPSHUFB Y1, Y2, Y2; \
	VPERMQ $0xd8, Y2, Y2; \
	VPCMPEQB Y2, Y0, Y4; \
	VPCMPEQB Y2, Y3, Y2; \
	VPMOVMSKB Y4, AX; \
	VPMOVMSKB Y2, R8; \
	ORL AX, R8; \
	NOTL R8

// FIND writes a Find every time, and keeps it only if R8 is not zero. A branch
// here would be mispredicted at every key and door.
#define FIND \
	MOVL R11, (R9)(R10*8); \
	MOVL R8, 4(R9)(R10*8); \
	NEGL R8; \
	ADCQ $0, R10

// func packFloorAVX2(even, odd *uint16, src *byte, blocks int, floor, wall byte, last uint32, finds *Find) int
TEXT ·packFloorAVX2(SB), NOSPLIT, $0-56
	MOVQ even+0(FP), DI
	MOVQ odd+8(FP), BX
	MOVQ src+16(FP), SI
	MOVQ blocks+24(FP), CX
	MOVQ finds+40(FP), R9
	MOVBLZX floor+32(FP), AX
	VMOVD AX, X0
	VPBROADCASTB X0, Y0
	MOVBLZX wall+33(FP), AX
	VMOVD AX, X3
	VPBROADCASTB X3, Y3
	VBROADCASTI128 evenThenOdd<>(SB), Y1
	XORL DX, DX
	XORL R10, R10 // finds kept
	XORL R11, R11 // blocks done
	DECQ CX
	JZ final

block:
	CLASSIFY
	SAVE
	FIND
	ADDQ $32, SI
	ADDQ $256, DX
	INCQ R11
	CMPQ R11, CX
	JB block

final:
	CLASSIFY
	MOVL last+36(FP), CX
	ANDL CX, AX
	ANDL CX, R8
	SAVE
	FIND
	MOVQ R10, ret+48(FP)
	VZEROUPPER
	RET
