//go:build !purego

#include "textflag.h"

// A byte shuffle that puts the even bytes before the odd ones.
DATA evenThenOdd<>+0(SB)/8, $0x0e0c0a0806040200
DATA evenThenOdd<>+8(SB)/8, $0x0f0d0b0907050301
GLOBL evenThenOdd<>(SB), RODATA|NOPTR, $16

// The Letters for each value of a symbol's low four bits, once everything above
// the capitals has been lowered to 0x5f.
DATA letterOf<>+0(SB)/8, $0x0000100804020100
DATA letterOf<>+8(SB)/8, $0x2000000000000000
GLOBL letterOf<>(SB), RODATA|NOPTR, $16

#define BLOCK 256
#define PLANE 64

#define BROADCAST(from, x, y) \
	VMOVD from, x; \
	VPBROADCASTB x, y

// DI points at a block's plane of colour 0, SI at its text, and CX counts the
// blocks. DX is the stride, and R8 and R9 are 8 and 24 times that.
// R12 runs through the next band: the CPU does not predict 32 rows at once.
#define PREPARE \
	LEAQ (DX*8), R8; \
	LEAQ (R8)(R8*2), R9; \
	LEAQ (SI)(R8*4), R12; \
	VBROADCASTI128 evenThenOdd<>(SB), Y0

// TWO packs two rows that lie side by side in a plane. match leaves 0xff in the
// bytes that count.
#define TWO(match, upper, lower, even, odd) \
	match(upper, Y1); \
	match(lower, Y2); \
	VPSHUFB Y0, Y1, Y1; \
	VPSHUFB Y0, Y2, Y2; \
	VPUNPCKLQDQ Y2, Y1, Y3; \
	VPUNPCKHQDQ Y2, Y1, Y4; \
	VPERMQ $0xd8, Y3, Y3; \
	VPERMQ $0xd8, Y4, Y4; \
	VPMOVMSKB Y3, AX; \
	VPMOVMSKB Y4, R10; \
	MOVL AX, (even)(DI); \
	MOVL R10, (odd)(DI)

// FOUR packs the row at BX and the three that are 8, 16 and 24 below it.
#define FOUR(match, even, odd) \
	TWO(match, (BX), (BX)(R8*1), even, odd); \
	TWO(match, (BX)(R8*2), (BX)(R9*1), even+4, odd+4); \
	ADDQ DX, BX; \
	PREFETCHT0 (R12); \
	PREFETCHT0 64(R12); \
	ADDQ $128, R12

// PACK packs one block, and moves on to the next.
#define PACK(match) \
	MOVQ SI, BX; \
	FOUR(match, 0, PLANE); \
	FOUR(match, PLANE+8, 8); \
	FOUR(match, 16, PLANE+16); \
	FOUR(match, PLANE+24, 24); \
	FOUR(match, 32, PLANE+32); \
	FOUR(match, PLANE+40, 40); \
	FOUR(match, 48, PLANE+48); \
	FOUR(match, PLANE+56, 56); \
	ADDQ $32, SI; \
	ADDQ $BLOCK, DI

// The addition moves low to -128, so that one signed comparison tests both bounds.
#define WITHIN(row, to) \
	VPADDB row, Y5, to; \
	VPCMPGTB to, Y6, to

// func packVector(first *Plane, blocks int, text *byte, stride int, low, high byte)
TEXT ·packVector(SB), NOSPLIT, $0-34
	MOVQ first+0(FP), DI
	MOVQ blocks+8(FP), CX
	MOVQ text+16(FP), SI
	MOVQ stride+24(FP), DX
	MOVL $0x80, AX
	SUBB low+32(FP), AX
	BROADCAST(AX, X5, Y5)
	ADDB high+33(FP), AX
	INCL AX
	BROADCAST(AX, X6, Y6)
	PREPARE

block:
	PACK(WITHIN)
	DECQ CX
	JNZ block
	VZEROUPPER
	RET

// FLOOR also gathers the row's letters in Y8.
#define FLOOR(row, to) \
	VMOVDQU row, to; \
	VPMINUB to, Y6, Y9; \
	VPSHUFB Y9, Y7, Y9; \
	VPOR Y9, Y8, Y8; \
	VPCMPEQB to, Y5, to

// func packFloorVector(first *Plane, blocks int, text *byte, stride int, floor byte, possible *Letters)
TEXT ·packFloorVector(SB), NOSPLIT, $0-48
	MOVQ first+0(FP), DI
	MOVQ blocks+8(FP), CX
	MOVQ text+16(FP), SI
	MOVQ stride+24(FP), DX
	MOVQ possible+40(FP), R11
	MOVBLZX floor+32(FP), AX
	BROADCAST(AX, X5, Y5)
	MOVL $0x5f, AX
	BROADCAST(AX, X6, Y6)
	VBROADCASTI128 letterOf<>(SB), Y7
	PREPARE

block:
	VPXOR Y8, Y8, Y8
	PACK(FLOOR)

	// Fold the 32 bytes of Y8 into one.
	VEXTRACTI128 $1, Y8, X9
	VPOR X9, X8, X8
	VPSRLDQ $8, X8, X9
	VPOR X9, X8, X8
	VPSRLDQ $4, X8, X9
	VPOR X9, X8, X8
	VPSRLDQ $2, X8, X9
	VPOR X9, X8, X8
	VMOVD X8, AX
	ORB AH, AL
	MOVB AL, (R11)
	INCQ R11
	DECQ CX
	JNZ block
	VZEROUPPER
	RET
