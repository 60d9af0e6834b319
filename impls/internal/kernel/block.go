package kernel

// BlockSide is the number of cells along each side of a Block.
const BlockSide = 32

// A Plane has one bit for each cell of one colour in a block, coloured like a
// chessboard: cell (y, x) has colour (y+x)&1, and is bit x/2 of the element
// at Slot(y).
//
//	x:      0 1 2 3 4 5        colour 0   colour 1
//	y = 0   a B c D e F        a c e      B D F
//	y = 1   G h I j K l        h j l      G I K
//
// Every step changes colour, so a search holds only half of the cells at a time.
type Plane [BlockSide]uint16

// Slot is where a Plane keeps row y. Rows 8 apart lie side by side, so that
// they load into the lanes of one vector register, and the rows above and
// below all of them into two other registers.
func Slot(y int) int { return y&7<<2 | y>>3&3 }

// EachLane has the lowest bit of each of the rows that FourRows returns.
const EachLane = 0x0001000100010001

// FourRows returns rows i, i+8, i+16 and i+24. It compiles to one load.
func (p *Plane) FourRows(i int) uint64 {
	rows := (*[4]uint16)(p[4*i:])
	return uint64(rows[0]) | uint64(rows[1])<<16 | uint64(rows[2])<<32 | uint64(rows[3])<<48
}

// SetFourRows replaces the rows that FourRows returns.
func (p *Plane) SetFourRows(i int, word uint64) {
	rows := (*[4]uint16)(p[4*i:])
	rows[0], rows[1], rows[2], rows[3] = uint16(word), uint16(word>>16), uint16(word>>32), uint16(word>>48)
}

// A Block is a square of the grid: Block[Floor+colour] is its floor, and the
// two planes from Block[Seen] on are the search's.
type Block [4]Plane

// The planes of a Block.
const (
	Floor = 0
	Seen  = 2
)

func (b *Block) pair(first int) *[2]Plane { return (*[2]Plane)(b[first:]) }
