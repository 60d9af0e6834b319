package worker

import (
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/workload"
)

func TestATickOfTheClockIsNoMemory(t *testing.T) {
	const tick = 15 * time.Millisecond
	w, err := workload.Standard(grid.ProblemFire, "open", 9).Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for onNewGrids, isRefused := range map[time.Duration]bool{tick: false, 20 * tick: true} {
		do := func(request runner.Request) (runner.Response, error) {
			if request.Grids != nil {
				return runner.Response{Time: onNewGrids, Tick: tick}, nil
			}
			return runner.Response{Tick: tick}, nil
		}
		if err := refuseCachedAnswers(do, w, "mine"); (err != nil) != isRefused {
			t.Errorf("%v on new grids: got %v", onNewGrids, err)
		}
	}
}
