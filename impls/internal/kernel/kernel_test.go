package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/cpu/guard"
)

func TestPackChess(t *testing.T) {
	guard.BothWays(t, func(t *testing.T, random *rand.Rand) {
		memory := guard.Pages(t, 2)
		for round := range 300 {
			n, stride, symbol := 1+round%8, random.IntN(100), ".F"[round/8%2]
			c := Chess{Words: guard.Values[uint64](t, 2*n, round%3 == 0), Plane: n}
			for _, text := range guard.Placements(memory, (n*WordRows-1)*stride+WordCols) {
				guard.Scramble(random, text, ".#FJ")
				want := make([]uint64, 2*n)
				for i := range n * WordRows * WordCols {
					if y, x := i/WordCols, i%WordCols; text[y*stride+x] == symbol {
						want[(y+x)&1*n+y/WordRows] |= 1 << (y%WordRows*16 + x/2)
					}
				}
				if c.Pack(0, n, text, stride, 1<<20, symbol); !slices.Equal(c.Words, want) {
					t.Fatalf("%c is wrong in %q, stride %d", symbol, text, stride)
				}
			}
		}
	})
}

func TestPackDoors(t *testing.T) {
	guard.BothWays(t, func(t *testing.T, random *rand.Rand) {
		memory := guard.Pages(t, 2)
		for round := range 400 {
			rows, stride, opened, split := 1+round%TileRows, random.IntN(100), uint8(random.IntN(32)), random.IntN(2) == 0
			floor, letters := guard.Values[uint64](t, rows, true), guard.Values[uint64](t, rows, false)
			for _, text := range guard.Placements(memory, (rows-1)*stride+TileCols) {
				guard.Scramble(random, text, ".X")
				for range random.IntN(1 << random.IntN(8)) {
					text[random.IntN(len(text))] = "ABCDEabcdeG"[random.IntN(11)]
				}
				wantFloor, wantLetters, wantLocked, wantPrizes := make([]uint64, rows), make([]uint64, rows), uint8(0), false
				for i := range rows * TileCols {
					y, x := i/TileCols, i%TileCols
					symbol, bit := text[y*stride+x], uint64(1)<<x
					if split {
						bit = 1 << (x/2 + x%2*32)
					}
					switch door := uint8(1) << (symbol - 'A'); {
					case symbol == 'X':
					case symbol == '.' || door&opened != 0:
						wantFloor[y] |= bit
					case door&doorKinds != 0:
						wantLetters[y], wantLocked = wantLetters[y]|bit, wantLocked|door
					default:
						wantFloor[y], wantLetters[y], wantPrizes = wantFloor[y]|bit, wantLetters[y]|bit, true
					}
				}
				locked, prizes := PackDoors(floor, letters, text, stride, 1<<20, opened, split)
				if !slices.Equal(floor, wantFloor) || !slices.Equal(letters, wantLetters) || prizes != wantPrizes ||
					wantLocked&^locked|locked&opened != 0 || (locked == 0) != (wantLocked == 0) {
					t.Fatalf("wrong on %q, stride %d, opened %05b, split %v", text, stride, opened, split)
				}
			}
		}
	})
}

func TestPackBoard(t *testing.T) {
	guard.BothWays(t, func(t *testing.T, random *rand.Rand) {
		memory, got := guard.Pages(t, 1), &guard.Values[Board](t, 1, true)[0]
		for shape := range BoardSide * BoardSide {
			rows, cols := shape/BoardSide+1, shape%BoardSide+1
			for _, cells := range guard.Placements(memory, rows*cols) {
				guard.Scramble(random, cells, "`abef.\xe1")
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

func needVector(t *testing.T) {
	if !cpu.Vectorised() {
		t.Skip("no vector body to compare with")
	}
}

func sprinkleAll(random *rand.Rand, words []uint64, perMille int) {
	for i := range words {
		words[i] = uint64(sprinkle(random, perMille))<<32 | uint64(sprinkle(random, perMille))
	}
}

func TestAdvanceMatchesItsTwin(t *testing.T) {
	needVector(t)
	const strip = 2 * WindowWords
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 400 {
		c := Chess{guard.Values[uint64](t, 8*strip, round%2 == 0), strip, 2 * strip}
		sprinkleAll(random, c.Words[:2*c.Plane], 500+random.IntN(520))
		sprinkleAll(random, c.Words[2*c.Plane:], random.IntN(200))
		visits := guard.Values[Visit](t, 1+round%5, round%2 == 0)
		for i := range visits {
			visits[i].At = int32(random.IntN(WindowWords + 1))
			sprinkleAll(random, visits[i].Seeds[Margin:WindowWords-Margin], 20)
		}
		if len(visits) > 1 && round%3 == 0 { // a tall window
			visits[0].At, visits[1].At = 0, WindowWords
			sprinkleAll(random, visits[0].Seeds[Margin:], 10)
			sprinkleAll(random, visits[1].Seeds[:Margin], 10)
		}
		twin, twinVisits := Chess{slices.Clone(c.Words), c.Strip, c.Plane}, slices.Clone(visits)
		c.Advance(visits)
		restore := cpu.UsePortable()
		twin.Advance(twinVisits)
		restore()
		if !slices.Equal(c.Words, twin.Words) || !slices.Equal(visits, twinVisits) {
			t.Fatalf("round %d: the vector body and its twin differ", round)
		}
	}
}

func TestFloodMatchesItsTwin(t *testing.T) {
	needVector(t)
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 400 {
		s := Strips{guard.Values[uint64](t, 2*FloodRows, round%2 == 0), guard.Values[uint64](t, 2*FloodRows, round%2 == 0), FloodRows}
		sprinkleAll(random, s.Floor, 450+random.IntN(570))
		sprinkleAll(random, s.Open, 1000-random.IntN(4))
		for i := range s.Open {
			s.Open[i] &= s.Floor[i]
		}
		twin, shift := Strips{s.Floor, slices.Clone(s.Open), s.Strip}, random.IntN(32)
		var got, want Flooded
		s.Flood(0, shift, 1<<20, &got)
		restore := cpu.UsePortable()
		twin.Flood(0, shift, 1<<20, &want)
		restore()
		if want.Steps = got.Steps; got != want || !slices.Equal(s.Open, twin.Open) {
			t.Fatalf("round %d: got %+v, and its twin %+v", round, got, want)
		}
	}
}

func TestBoardKernelsMatchTheirTwins(t *testing.T) {
	needVector(t)
	random := rand.New(rand.NewPCG(3, 3))
	for _, atEnd := range []bool{false, true} {
		board := func() *Board { return &guard.Values[Board](t, 1, atEnd)[0] }
		floor, fire, runner, exits := board(), board(), board(), board()
		for round := range 1500 {
			*floor, *fire, *runner, *exits = Board{}, Board{}, Board{}, Board{}
			rows, density := round%BoardSide+1, 500+random.IntN(520)
			for y := range rows {
				*fire.Row(y), *runner.Row(y), *exits.Row(y) = sprinkle(random, 2), sprinkle(random, 4), sprinkle(random, 4)
				*floor.Row(y) = sprinkle(random, density) &^ *fire.Row(y) &^ *runner.Row(y)
			}
			got := RaceBoard(floor, fire, runner, exits, rows)
			restore := cpu.UsePortable()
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
