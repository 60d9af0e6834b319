package spread

import (
	"testing"

	"github.com/bfslab/bfslab/grid"
)

func TestWork(t *testing.T) {
	escapes, _ := grid.NewFire(3, 5, []byte("#####"+"FJ..."+"#####"))
	burns, _ := grid.NewFire(3, 6, []byte("######"+"#J...F"+"######"))
	locked, _ := grid.NewDoors(1, 7, []byte("G.AS.a."))
	for g, want := range map[grid.Grid]Work{escapes: {5, 4, 2}, burns: {4, 2, 2}, locked: {6, 4, 2}} {
		if got := WorkOn(g); got != want {
			t.Errorf("%s: got %+v, want %+v", g.Cells(), got, want)
		}
	}
}
