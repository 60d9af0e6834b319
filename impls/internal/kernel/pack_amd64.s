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

#define NEXT_ROW \
	ADDQ DX, BX; \
	PREFETCHT0 (R12); \
	PREFETCHT0 64(R12); \
	ADDQ $128, R12

// FOUR packs the row at BX and the three that are 8, 16 and 24 below it.
#define FOUR(match, even, odd) \
	TWO(match, (BX), (BX)(R8*1), even, odd); \
	TWO(match, (BX)(R8*2), (BX)(R9*1), even+4, odd+4); \
	NEXT_ROW

// PACK packs one block, and moves on to the next.
#define PACK(four, match) \
	MOVQ SI, BX; \
	four(match, 0, PLANE); \
	four(match, PLANE+8, 8); \
	four(match, 16, PLANE+16); \
	four(match, PLANE+24, 24); \
	four(match, 32, PLANE+32); \
	four(match, PLANE+40, 40); \
	four(match, 48, PLANE+48); \
	four(match, PLANE+56, 56); \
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
	PACK(FOUR, WITHIN)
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

// NOTE_LETTERS folds the 32 bytes of Y8 into one, and appends that at R11.
#define NOTE_LETTERS \
	VEXTRACTI128 $1, Y8, X9; \
	VPOR X9, X8, X8; \
	VPSRLDQ $8, X8, X9; \
	VPOR X9, X8, X8; \
	VPSRLDQ $4, X8, X9; \
	VPOR X9, X8, X8; \
	VPSRLDQ $2, X8, X9; \
	VPOR X9, X8, X8; \
	VMOVD X8, AX; \
	ORB AH, AL; \
	MOVB AL, (R11); \
	INCQ R11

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
	PACK(FOUR, FLOOR)
	NOTE_LETTERS
	DECQ CX
	JNZ block
	VZEROUPPER
	RET

// The same two kernels for AVX-512, which use its sets F and BW.

// The halves of evenThenOdd also serve to pick the even and the odd quadwords of two registers.
#define PREPARE_WIDE \
	PREPARE; \
	VBROADCASTI32X4 evenThenOdd<>(SB), Z0; \
	VPMOVZXBQ evenThenOdd<>+0(SB), Z10; \
	VPMOVZXBQ evenThenOdd<>+8(SB), Z11

// FOUR_WIDE gathers the even columns of the four rows in Z1, and the odd ones in Z3.
// match then sets a mask register to the bits that a plane needs.
#define FOUR_WIDE(match, even, odd) \
	VMOVDQU (BX), Y1; \
	VINSERTI64X4 $1, (BX)(R8*1), Z1, Z1; \
	VMOVDQU (BX)(R8*2), Y2; \
	VINSERTI64X4 $1, (BX)(R9*1), Z2, Z2; \
	VPSHUFB Z0, Z1, Z1; \
	VPSHUFB Z0, Z2, Z2; \
	VMOVDQA64 Z1, Z3; \
	VPERMT2Q Z2, Z10, Z1; \
	VPERMT2Q Z2, Z11, Z3; \
	match(Z1, K1); \
	match(Z3, K2); \
	KMOVQ K1, (even)(DI); \
	KMOVQ K2, (odd)(DI); \
	NEXT_ROW

#define AT_MOST $2 // a predicate of VPCMPUB

// Z5 holds low, and Z6 high-low.
#define WITHIN_WIDE(symbols, to) \
	VPSUBB Z5, symbols, symbols; \
	VPCMPUB AT_MOST, Z6, symbols, to

// func packWide(first *Plane, blocks int, text *byte, stride int, low, high byte)
TEXT ·packWide(SB), NOSPLIT, $0-34
	MOVQ first+0(FP), DI
	MOVQ blocks+8(FP), CX
	MOVQ text+16(FP), SI
	MOVQ stride+24(FP), DX
	MOVBLZX low+32(FP), BX
	MOVBLZX high+33(FP), AX
	SUBL BX, AX
	VPBROADCASTB BX, Z5
	VPBROADCASTB AX, Z6
	PREPARE_WIDE

block:
	PACK(FOUR_WIDE, WITHIN_WIDE)
	DECQ CX
	JNZ block
	VZEROUPPER
	RET

#define FLOOR_WIDE(symbols, to) \
	VPMINUB symbols, Z6, Z9; \
	VPSHUFB Z9, Z7, Z9; \
	VPORD Z9, Z8, Z8; \
	VPCMPEQB symbols, Z5, to

// func packFloorWide(first *Plane, blocks int, text *byte, stride int, floor byte, possible *Letters)
TEXT ·packFloorWide(SB), NOSPLIT, $0-48
	MOVQ first+0(FP), DI
	MOVQ blocks+8(FP), CX
	MOVQ text+16(FP), SI
	MOVQ stride+24(FP), DX
	MOVQ possible+40(FP), R11
	MOVBLZX floor+32(FP), AX
	VPBROADCASTB AX, Z5
	MOVL $0x5f, AX
	VPBROADCASTB AX, Z6
	VBROADCASTI32X4 letterOf<>(SB), Z7
	PREPARE_WIDE

block:
	VPXORD Z8, Z8, Z8
	PACK(FOUR_WIDE, FLOOR_WIDE)
	VEXTRACTI64X4 $1, Z8, Y9
	VPOR Y9, Y8, Y8
	NOTE_LETTERS
	DECQ CX
	JNZ block
	VZEROUPPER
	RET
