package sight

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func TestWhatIsProvenIsRight(t *testing.T) {
	random, proofs := rand.New(rand.NewPCG(1, 1)), map[bool]int{}
	for range 60_000 {
		rows, cols := 1+random.IntN(14), 1+random.IntN(14)
		cells, border := bytes.Repeat([]byte{grid.Floor}, rows*cols), random.IntN(11)
		for i := range cells {
			if (i < cols || i >= len(cells)-cols || (i+1)%cols < 2) && random.IntN(10) < border {
				cells[i] = grid.FireWall
			}
		}
		for range random.IntN(9) {
			cells[random.IntN(len(cells))] = "#F"[random.IntN(2)]
		}
		cells[random.IntN(len(cells))] = grid.Runner
		g := sample.Make(grid.ProblemFire, rows, cols, cells).(*grid.Fire)
		if minutes, ok, proven := within(g, random.IntN(600)); proven {
			if proofs[ok]++; answer.Escape(minutes, ok) != answer.Right(g) {
				t.Fatalf("got %d, %v for\n%s", minutes, ok, sample.Text(g))
			}
		}
	}
	if min(proofs[true], proofs[false]) < 1000 {
		t.Errorf("too few proofs: %v", proofs)
	}
}

func TestFarFiresAreLeftOut(t *testing.T) {
	const side = 200
	cells := bytes.Repeat([]byte{grid.Floor}, side*side)
	copy(cells[side*side/2:], bytes.Repeat([]byte{grid.Flame}, side*side/2))
	cells[5*side+side/2] = grid.Runner
	minutes, ok, proven := Escape(sample.Make(grid.ProblemFire, side, side, cells).(*grid.Fire))
	if minutes != 6 || !ok || !proven {
		t.Errorf("got %d, %v, proven %v; want a proof of 6", minutes, ok, proven)
	}
}
