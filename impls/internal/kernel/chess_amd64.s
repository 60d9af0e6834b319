//go:build !purego

#include "textflag.h"

// Byte shuffles that put the even bytes before the odd ones, and after them.
DATA byParity<>+0(SB)/8, $0x0e0c0a0806040200
DATA byParity<>+8(SB)/8, $0x0f0d0b0907050301
DATA byParity<>+16(SB)/8, $0x0e0c0a0806040200
GLOBL byParity<>(SB), RODATA|NOPTR, $24

// TWO packs an even row and the odd one below it.
#define TWO(at) \
	VPCMPEQB (SI), Y0, Y3; \
	VPCMPEQB (SI)(DX*1), Y0, Y4; \
	LEAQ (SI)(DX*2), SI; \
	VPSHUFB Y1, Y3, Y3; \
	VPSHUFB Y2, Y4, Y4; \
	VPERM2I128 $0x20, Y4, Y3, Y5; \
	VPERM2I128 $0x31, Y4, Y3, Y6; \
	VPUNPCKLQDQ Y6, Y5, Y3; \
	VPUNPCKHQDQ Y6, Y5, Y4; \
	VPMOVMSKB Y3, AX; \
	VPMOVMSKB Y4, R8; \
	MOVL AX, at(DI); \
	MOVL R8, at(BX)

// func packChessVector(zero, one *uint64, n int, text *byte, stride, ahead int, symbol byte)
TEXT ·packChessVector(SB), NOSPLIT, $0-49
	MOVQ zero+0(FP), DI
	MOVQ one+8(FP), BX
	MOVQ n+16(FP), CX
	MOVQ text+24(FP), SI
	MOVQ stride+32(FP), DX
	MOVQ ahead+40(FP), R9
	ADDQ SI, R9
	MOVBLZX symbol+48(FP), AX
	VMOVD AX, X0
	VPBROADCASTB X0, Y0
	VBROADCASTI128 byParity<>(SB), Y1
	VBROADCASTI128 byParity<>+8(SB), Y2

word:
	TWO(0)
	TWO(4)
	PREFETCHT0 (R9)
	PREFETCHT0 64(R9)
	ADDQ $128, R9
	ADDQ $8, DI
	ADDQ $8, BX
	DECQ CX
	JNZ word
	VZEROUPPER
	RET
