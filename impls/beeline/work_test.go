package beeline

import (
	"reflect"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

func TestOpenGroundNeedsNoSearch(t *testing.T) {
	for index := range 4 {
		g, _ := gen.Series{Family: "open", Rows: 1000, Cols: 1000, Seed: 1}.Fire(index)
		var s Solver
		if answer.From(&s, g) != answer.Right(g) || !reflect.ValueOf(s).IsZero() {
			t.Errorf("case %d was searched, or is wrong", index)
		}
	}
}
