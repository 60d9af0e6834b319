package auto

import (
	"reflect"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/answer"
	"github.com/bfslab/bfslab/internal/kernel"
)

// An engine that has run holds buffers, which shows the way that auto went.
func TestEverySwitch(t *testing.T) {
	for _, c := range []struct {
		family       string
		side         int
		portable     bool
		tiles, queue bool
	}{
		{"maze", 32, false, false, false},
		{"open", 33, false, true, false},
		{"maze", 300, false, true, false},
		{"open", 19, true, false, true},
		{"open", 499, true, false, true},
		{"open", 500, true, true, false},
		{"corridor", 500, true, true, false},
		{"maze", 500, true, true, true},
	} {
		if !c.portable && !kernel.Vectorised() {
			continue
		}
		for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
			g, err := gen.Series{Family: c.family, Rows: c.side, Cols: c.side, Seed: 1}.Grid(problem, 0)
			if err != nil {
				t.Fatal(err)
			}
			restore := func() {}
			if c.portable {
				restore = kernel.UsePortable()
			}
			var s Solver
			got := answer.From(&s, g)
			restore()
			tiles := !reflect.ValueOf(s.race).IsZero() || !reflect.ValueOf(s.flood).IsZero()
			if queue := !reflect.ValueOf(s.queue).IsZero(); got != answer.Right(g) || tiles != c.tiles || queue != c.queue {
				t.Errorf("%s, %+v: got %v, tiles %v, queue %v", problem, c, got, tiles, queue)
			}
		}
	}
}
