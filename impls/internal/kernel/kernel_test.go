package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/testenv"
)

func TestPack(t *testing.T) {
	testenv.EverySet(t, func(t *testing.T, random *rand.Rand) {
		memory, room, noted := testenv.Pages(t, 2), testenv.Values[Block](t, 5, true), testenv.Values[Letters](t, 5, true)
		planes := &testenv.Values[[2]Plane](t, 1, true)[0]
		for cols := 1; cols <= 5*BlockSide; cols += 1 + cols/(2*BlockSide)*6 {
			band := Band{Cols: cols}
			blocks, letters := room[len(room)-band.Blocks():], noted[len(noted)-band.Blocks():]
			for _, band.Cells = range testenv.Placements(memory, (BlockSide-1)*band.Cols+BlockSide*len(blocks)) {
				first := 2 * random.IntN(2)
				testenv.Scramble(random, band.Cells, "`abef.\xe1")
				clear(blocks)
				split := random.IntN(len(blocks)) // the band is packed in two parts, or in one
				band.Pack(blocks[split:], split, first, 'a')
				if split > 0 {
					band.Pack(blocks[:split], 0, first, 'a')
				}
				if !slices.Equal(blocks, packed(band, first, 'a', 'a')) {
					t.Fatalf("Pack is wrong on %+v", band)
				}

				testenv.Scramble(random, band.Cells, ".X")
				clear(blocks)
				band.PackFloor(blocks, 0, '.', letters)
				if !slices.Equal(blocks, packed(band, Floor, '.', '.')) || slices.Max(letters) != 0 {
					t.Fatalf("PackFloor is wrong on %+v: letters %v", band, letters)
				}

				for range 6 {
					band.Cells[random.IntN(len(band.Cells))] = "ABCDEabcdeSG"[random.IntN(12)]
				}
				band.PackFloor(blocks, 0, '.', letters)
				band.PackFloor(blocks[split:], split, '.', letters[split:])
				checkLetters(t, band, letters, planes)
			}
		}
	})
}

func checkLetters(t *testing.T, band Band, possible []Letters, planes *[2]Plane) {
	for kind, bounds := range []string{"AA", "BB", "CC", "DD", "EE", "ae"} {
		for i, want := range packed(band, Floor, bounds[0], bounds[1]) {
			var got [2]Plane
			if possible[i]>>kind&1 != 0 {
				band.PackLetters(planes, i, kind)
				got = *planes
			}
			if got != *want.pair(Floor) {
				t.Fatalf("%s is wrong in block %d of %+v", bounds, i, band)
			}
		}
	}
}

// packed is Pack, a cell at a time.
func packed(band Band, first int, low, high byte) []Block {
	blocks := make([]Block, band.Blocks())
	for y := range BlockSide {
		for x, b := range band.Cells[y*band.Cols:][:band.Cols] {
			if low <= b && b <= high {
				blocks[x/BlockSide][first+(y+x)&1][Slot(y)] |= 1 << (x % BlockSide / 2)
			}
		}
	}
	return blocks
}

func TestPackBoard(t *testing.T) {
	testenv.EverySet(t, func(t *testing.T, random *rand.Rand) {
		memory, got := testenv.Pages(t, 1), &testenv.Values[Board](t, 1, true)[0]
		for shape := range BoardSide * BoardSide {
			rows, cols := shape/BoardSide+1, shape%BoardSide+1
			for _, cells := range testenv.Placements(memory, rows*cols) {
				testenv.Scramble(random, cells, "`abef.\xe1")
				var want Board
				for i, b := range cells {
					if 'a' <= b && b <= 'e' {
						*want.Row(i / cols) |= 1 << (i % cols)
					}
				}
				if got.Pack(cells, rows, cols, 'a', 'e'); *got != want {
					t.Fatalf("Pack of %d×%d %q is wrong", rows, cols, cells)
				}
			}
		}
	})
}

// sprinkle returns 32 bits, each set with the given chance in a thousand.
func sprinkle(random *rand.Rand, perMille int) (word uint32) {
	for i := range 32 {
		if random.IntN(1000) < perMille {
			word |= 1 << i
		}
	}
	return word
}

// againstTwins runs test with each set of vector bodies.
func againstTwins(t *testing.T, test func(*testing.T, *rand.Rand)) {
	testenv.EverySet(t, func(t *testing.T, random *rand.Rand) {
		if cpu.Vectorised() {
			test(t, random)
		}
	})
}

func TestWindowKernelsMatchTheirTwins(t *testing.T) { againstTwins(t, checkWindowKernels) }
func TestBoardKernelsMatchTheirTwins(t *testing.T)  { againstTwins(t, checkBoardKernels) }

func checkWindowKernels(t *testing.T, random *rand.Rand) {
	for _, atEnd := range []bool{false, true} {
		top, bottom := (*[3]Block)(testenv.Values[Block](t, 3, atEnd)), (*[3]Block)(testenv.Values[Block](t, 3, atEnd))
		scratch, seeds := &testenv.Values[Scratch](t, 1, atEnd)[0], &testenv.Values[[2]Snapshot](t, 1, atEnd)[0]
		for round := range 1000 {
			floor, seen := 500+random.IntN(520), 1+random.IntN(8)
			for s := range BlockSide {
				for _, block := range []*Block{&top[0], &top[1], &top[2], &bottom[0], &bottom[1], &bottom[2]} {
					for colour := range 2 {
						block[Floor+colour][s] = uint16(sprinkle(random, floor))
						block[Seen+colour][s] = uint16(sprinkle(random, seen)) & block[Floor+colour][s]
					}
				}
				for i := range 8 {
					seeds[i/4][i%4][s] = uint16(sprinkle(random, seen))
				}
			}
			// The blocks make two windows that overlap. Each touches a guard page in its turn.
			first, side := random.IntN(2), random.IntN(2)
			run := func(top, bottom *[3]Block, scratch *Scratch) (results [2]uint32) {
				*scratch = Scratch{}
				pair := func(blocks *[3]Block, window int) *[2]Block { return (*[2]Block)(blocks[window:]) }
				switch round % 3 {
				case 0:
					results[0] = uint32(Flood(pair(top, first), pair(bottom, first), scratch))
				case 1:
					results[0] = Advance(pair(top, first), pair(bottom, first), side, &seeds[first], scratch)
				case 2:
					results[0], results[1] = AdvanceTwo(pair(top, first), pair(bottom, first), pair(top, 1-first), pair(bottom, 1-first), side, seeds, scratch)
					*scratch = Scratch{}
				}
				return results
			}
			twinTop, twinBottom, twinScratch := *top, *bottom, Scratch{}
			got := run(top, bottom, scratch)
			restore := cpu.Use(cpu.Portable)
			want := run(&twinTop, &twinBottom, &twinScratch)
			restore()
			if got != want || *top != twinTop || *bottom != twinBottom || scratch.Fresh != twinScratch.Fresh {
				t.Fatalf("round %d: the vector body and its twin differ (results %#x and %#x)", round, got, want)
			}
		}
	}
}

func checkBoardKernels(t *testing.T, random *rand.Rand) {
	for _, atEnd := range []bool{false, true} {
		board := func() *Board { return &testenv.Values[Board](t, 1, atEnd)[0] }
		floor, fire, runner, exits := board(), board(), board(), board()
		for round := range 1500 {
			*floor, *fire, *runner, *exits = Board{}, Board{}, Board{}, Board{}
			rows, density := round%BoardSide+1, 500+random.IntN(520)
			for y := range rows {
				*fire.Row(y), *runner.Row(y), *exits.Row(y) = sprinkle(random, 2), sprinkle(random, 4), sprinkle(random, 4)
				*floor.Row(y) = sprinkle(random, density) &^ *fire.Row(y) &^ *runner.Row(y)
			}
			got := RaceBoard(floor, fire, runner, exits, rows)
			restore := cpu.Use(cpu.Portable)
			want := RaceBoard(floor, fire, runner, exits, rows)
			for i := range floor {
				floor[i] |= runner[i]
			}
			flooded := *runner
			FloodBoard(floor, &flooded, rows)
			restore()
			if FloodBoard(floor, runner, rows); got != want || *runner != flooded {
				t.Fatalf("round %d: the vector body and its twin differ (races %d and %d)", round, got, want)
			}
		}
	}
}
