// Four registers hold 16 rows of one colour: the 32-bit lane l of register i is
// row 4l+i. V0-V15 hold 64 rows. V31 is 0.

#define DOWN(row) VUSHR $1, row.S4, row.S4
#define UP(row) VADD row.S4, row.S4, row.S4

// WITHOUT clears in a register the bits of a mask.
#define WITHOUT(mask, v) VBIT mask.B16, V31.B16, v.B16

// FOUR moves the cells of four registers to the floor of the other colour at
// R10, which moves on. The rows above a are in above, and next is the first of the
// four below. It leaves the rows above that in nextAbove.
#define FOUR(even, odd, above, a, b, c, d, next, nextLast, nextAbove) \
	VLD1.P 64(R10), [V16.S4, V17.S4, V18.S4, V19.S4]; \
	VEXT $4, next.B16, a.B16, V22.B16; \
	VEXT $12, nextLast.B16, d.B16, nextAbove.B16; \
	VORR a.B16, b.B16, V20.B16; \
	VORR c.B16, d.B16, V21.B16; \
	even(a); \
	odd(d); \
	VORR V20.B16, a.B16, a.B16; \
	VORR V21.B16, d.B16, d.B16; \
	VORR c.B16, V20.B16, V20.B16; \
	VORR b.B16, V21.B16, V21.B16; \
	odd(b); \
	even(c); \
	VORR above.B16, a.B16, a.B16; \
	VORR V20.B16, b.B16, b.B16; \
	VORR V21.B16, c.B16, c.B16; \
	VORR V22.B16, d.B16, d.B16; \
	VAND V16.B16, a.B16, a.B16; \
	VAND V17.B16, b.B16, b.B16; \
	VAND V18.B16, c.B16, c.B16; \
	VAND V19.B16, d.B16, d.B16

// These step 32 rows and 64, over the floor that a register points at.
#define STEP32(even, odd, floor) \
	MOVD floor, R10; \
	VEXT $12, V3.B16, V31.B16, V23.B16; \
	FOUR(even, odd, V23, V0, V1, V2, V3, V4, V7, V24); \
	FOUR(even, odd, V24, V4, V5, V6, V7, V31, V31, V23)

#define STEP64(even, odd, floor) \
	MOVD floor, R10; \
	VEXT $12, V3.B16, V31.B16, V23.B16; \
	FOUR(even, odd, V23, V0, V1, V2, V3, V4, V7, V24); \
	FOUR(even, odd, V24, V4, V5, V6, V7, V8, V11, V23); \
	FOUR(even, odd, V23, V8, V9, V10, V11, V12, V15, V24); \
	FOUR(even, odd, V24, V12, V13, V14, V15, V31, V31, V23)

// KEEP stores V0-V15 where a register points.
#define KEEP(to) \
	MOVD to, R10; \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R10); \
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R10); \
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], 64(R10); \
	VST1 [V12.S4, V13.S4, V14.S4, V15.S4], (R10)
