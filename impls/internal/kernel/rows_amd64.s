//go:build !purego

#include "textflag.h"

// A byte shuffle that puts the even bytes before the odd ones.
DATA evenThenOdd<>+0(SB)/8, $0x0e0c0a0806040200
DATA evenThenOdd<>+8(SB)/8, $0x0f0d0b0907050301
GLOBL evenThenOdd<>(SB), RODATA|NOPTR, $16

// LOOK_UP replaces a row's symbols by their entries, and gathers their kinds in Y2.
#define LOOK_UP \
	VPMINUB (SI), Y1, Y3; \
	VPMINUB 32(SI), Y1, Y4; \
	VPSHUFB Y3, Y0, Y3; \
	VPSHUFB Y4, Y0, Y4; \
	VPOR Y3, Y4, Y5; \
	VPOR Y5, Y2, Y2

#define HALF(entries, at) \
	VPMOVMSKB entries, AX; \
	VPADDB entries, entries, entries; \
	VPMOVMSKB entries, R8; \
	MOVL AX, at(DI); \
	MOVL R8, at(BX)

#define FINISH_ROW \
	HALF(Y3, 0); \
	HALF(Y4, 4); \
	PREFETCHT0 (R9); \
	ADDQ $64, R9; \
	ADDQ DX, SI; \
	ADDQ $8, DI; \
	ADDQ $8, BX; \
	DECQ CX

#define FOLD(bytes) \
	VPSRLDQ $bytes, X2, X3; \
	VPOR X3, X2, X2

// func packDoorsVector(floor, letters *uint64, rows int, text *byte, stride, ahead int, table *[16]byte, split bool) (kinds uint8)
TEXT ·packDoorsVector(SB), NOSPLIT, $0-65
	MOVQ floor+0(FP), DI
	MOVQ letters+8(FP), BX
	MOVQ rows+16(FP), CX
	MOVQ text+24(FP), SI
	MOVQ stride+32(FP), DX
	MOVQ ahead+40(FP), R9
	ADDQ SI, R9
	MOVQ table+48(FP), AX
	VBROADCASTI128 (AX), Y0
	MOVL $0x5f, AX
	VMOVD AX, X1
	VPBROADCASTB X1, Y1
	VPXOR Y2, Y2, Y2
	VBROADCASTI128 evenThenOdd<>(SB), Y6
	CMPB split+56(FP), $0
	JNE splitRow

plainRow:
	LOOK_UP
	FINISH_ROW
	JNZ plainRow
	JMP done

splitRow:
	LOOK_UP
	VPSHUFB Y6, Y3, Y3
	VPSHUFB Y6, Y4, Y4
	VPUNPCKLQDQ Y4, Y3, Y5
	VPUNPCKHQDQ Y4, Y3, Y4
	VPERMQ $0xd8, Y5, Y3
	VPERMQ $0xd8, Y4, Y4
	FINISH_ROW
	JNZ splitRow

done:
	VEXTRACTI128 $1, Y2, X3
	VPOR X3, X2, X2
	FOLD(8)
	FOLD(4)
	FOLD(2)
	VMOVD X2, AX
	ORB AH, AL
	MOVB AL, kinds+64(FP)
	VZEROUPPER
	RET
