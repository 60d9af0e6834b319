// WEIGHTS sets a register's bytes to 1, 2, 4 and so on to 128, twice.
#define WEIGHTS(v) VMOVQ $0x8040201008040201, $0x8040201008040201, v

// GATHER turns the bytes of four registers, each 0 or 0xff, into bits, which it
// leaves two bytes at a time in a. One more VADDP makes a word of them.
#define GATHER(weights, a, b, c, d) \
	VAND weights.B16, a.B16, a.B16; \
	VAND weights.B16, b.B16, b.B16; \
	VAND weights.B16, c.B16, c.B16; \
	VAND weights.B16, d.B16, d.B16; \
	VADDP b.B16, a.B16, a.B16; \
	VADDP d.B16, c.B16, c.B16; \
	VADDP c.B16, a.B16, a.B16

// STORE_WORDS finishes two of those, and stores them through two pointers that move on.
#define STORE_WORDS(a, b, first, second) \
	VADDP b.B16, a.B16, a.B16; \
	VST1.P a.D[0], 8(first); \
	VST1.P a.D[1], 8(second)
