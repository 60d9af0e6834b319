package rowfill

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/grid"
)

func TestFillTakesWholeRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		open := ^uint64(0)
		for range random.IntN(20) {
			open &^= 1 << random.IntN(64)
		}
		seeds := open & (1<<random.IntN(64) | 1<<random.IntN(64))
		want := seeds
		for range 64 {
			want |= (want<<1 | want>>1) & open
		}
		if got := fill(open, seeds); got != want {
			t.Fatalf("fill(%#x, %#x) = %#x, want %#x", open, seeds, got, want)
		}
	}
}

func TestOpenGroundTakesAboutOneFillForEachWord(t *testing.T) {
	const size, words = 4 * side, 4 * 4 * side
	cells := bytes.Repeat([]byte{grid.Floor}, size*size)
	cells[size*size/2+100] = grid.Start
	g, _ := grid.NewDoors(size, size, cells)
	var s Solver
	if s.Treasure(g) || s.fills < words || s.fills > words*5/4 {
		t.Errorf("%d fills for %d words", s.fills, words)
	}
}
