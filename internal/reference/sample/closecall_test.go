package sample_test

import (
	"math/rand/v2"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func TestOneKeyOrOneMinuteDecidesACloseCall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
		for range 300 {
			pair := sample.CloseCall(random, problem, sample.PatchworkSide(random, 24, 150), sample.PatchworkSide(random, 24, 150))
			differences := 0
			for cell, symbol := range pair[0].Cells() {
				if symbol != pair[1].Cells()[cell] {
					differences++
				}
			}
			if !answer.Right(pair[0]).OK || answer.Right(pair[1]).OK || differences > 2 {
				t.Fatalf("%d cells differ:\n%s\n%s", differences, sample.Text(pair[0]), sample.Text(pair[1]))
			}
		}
	}
}
