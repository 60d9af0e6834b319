package client

import (
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

func TestATickOfTheClockIsNoMemory(t *testing.T) {
	const tick = 15 * time.Millisecond
	w, err := workload.Standard(grid.ProblemFire, "open", 9).Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for onNewGrids, isRefused := range map[time.Duration]bool{tick: false, 20 * tick: true} {
		do := func(request worker.Request) (worker.Response, error) {
			if request.Grids != nil {
				return worker.Response{Time: onNewGrids, Tick: tick}, nil
			}
			return worker.Response{Tick: tick}, nil
		}
		if err := refuseCachedAnswers(do, w, "mine"); (err != nil) != isRefused {
			t.Errorf("%v on new grids: got %v", onNewGrids, err)
		}
	}
}
