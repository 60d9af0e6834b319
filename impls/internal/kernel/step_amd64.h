#define DOWN(row, to) VPSRLD $1, row, to
#define UP(row, to) VPADDD row, row, to

// FOUR moves the cells of four registers, each a row below the one before, to the
// floor of the other colour at BX. Neighbours share a term, in Y12 and Y14.
#define FOUR(even, odd, floor, above, a, b, c, d, below) \
	VPOR a, b, Y12; \
	VPOR c, d, Y14; \
	even(a, a); \
	odd(d, d); \
	VPOR Y12, a, a; \
	VPOR Y14, d, d; \
	VPOR c, Y12, Y12; \
	VPOR b, Y14, Y14; \
	odd(b, b); \
	even(c, c); \
	VPOR Y12, b, b; \
	VPOR Y14, c, c; \
	VPOR above, a, a; \
	VPOR below, d, d; \
	VPAND (floor)(BX), a, a; \
	VPAND (floor+96)(BX), d, d; \
	VPAND (floor+32)(BX), b, b; \
	VPAND (floor+64)(BX), c, c
