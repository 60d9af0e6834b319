package rowfill

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func TestFillTakesWholeRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 10_000 {
		open := ^uint64(0)
		for range random.IntN(20) {
			open &^= 1 << random.IntN(64)
		}
		first, second := random.IntN(64), random.IntN(64)
		seeds := open & (1<<first | 1<<second)
		want := seeds
		for range 64 {
			want |= (want<<1 | want>>1) & open
		}
		if got := fillFurther(open, fill(open, seeds)); got != want {
			t.Fatalf("fill(%#x, %#x) = %#x, want %#x", open, seeds, got, want)
		}
	}
}

func TestFewFillsFloodAGrid(t *testing.T) {
	const size, words = 4 * side, 4 * 4 * side
	for name, isFloor := range map[string]func(y, x int) bool{
		"open ground":        func(y, x int) bool { return true },
		"vertical corridors": func(y, x int) bool { return sample.Winding{Length: size, Width: 1, Period: 2}.IsFloor(x, y) },
	} {
		cells := bytes.Repeat([]byte{grid.DoorsWall}, size*size)
		for i := range cells {
			if isFloor(i/size, i%size) {
				cells[i] = grid.Floor
			}
		}
		cells[size*size/2+100] = grid.Start
		g, _ := grid.NewDoors(size, size, cells)
		var s Solver
		if s.Treasure(g) || s.fills == 0 || s.fills > 2*words {
			t.Errorf("%s: %d fills for %d words", name, s.fills, words)
		}
	}
}

func TestAShortSearchPacksOnlyTheTilesNearby(t *testing.T) {
	const size = 20 * side
	cells := bytes.Repeat([]byte{grid.Floor}, size*size)
	copy(cells[(size/2+10)*size+size/2+10:], "S...G")
	g, _ := grid.NewDoors(size, size, cells)
	var s Solver
	found := s.Treasure(g)
	packed := len(slices.DeleteFunc(s.packed, func(isPacked bool) bool { return !isPacked }))
	if !found || packed > 5 {
		t.Errorf("found: %v, with %d tiles packed", found, packed)
	}
}
