package timing

import (
	"bytes"
	"context"
	"errors"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	settings "github.com/bfslab/bfslab/internal/measure/setting"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	measure "github.com/bfslab/bfslab/internal/workload"
)

func smallPlan(t *testing.T, more ...measure.Contestant) Plan {
	spec, err := measure.Generated(grid.ProblemFire, "rooms", measure.Square(12), 1)
	contestants, unknown := measure.Contestants([]string{"slice", "ring"})
	if err != nil || unknown != nil {
		t.Fatal(err, unknown)
	}
	return Plan{Specs: []measure.Spec{spec}, Venue: Here{append(contestants, more...), time.Now}, Rounds: 5}
}

func TestAnInterruptKeepsTheFinishedRounds(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	plan, steps := smallPlan(t), 0
	plan.Progress = func(int, int) {
		if steps++; steps == 3 { // after the warm-up and two rounds
			interrupt()
			<-t.Context().Done() // as a solve that goes on and on
		}
	}
	rounds, err := plan.Run(ctx)
	if len(rounds) != 2 || !errors.Is(err, context.Canceled) {
		t.Fatalf("%d rounds, %v", len(rounds), err)
	}
	file, err := results.Read(bytes.NewReader(Format(rounds, settings.OwnSetting(1), results.PassLine)), "run")
	if err != nil || len(file.Results) != 4 || file.NoiseFloor < 0 || len(file.LeftOut) > 0 {
		t.Fatalf("%+v, %v", file, err)
	}
	results := ladder.New(file)
	if w := results.Workloads[0]; results.Median(w, "slice", ladder.Allocs) < 600 || results.Median(w, "ring", ladder.Allocs) > 5 {
		t.Error("allocations are not counted against the solver that made them")
	}
}

func TestAWrongAnswerStopsTheRun(t *testing.T) {
	plan := smallPlan(t, measure.Contestant{Name: "hopeless", New: func() impls.Solver {
		return answer.Half{Fire: func(*grid.Fire) (int, bool) { return 0, false }}
	}})
	_, err := plan.Run(t.Context())
	if wrong, ok := errors.AsType[*measure.WrongAnswer](err); !ok || !answer.Right(wrong.Grid).OK {
		t.Errorf("got %v", err)
	}
}
