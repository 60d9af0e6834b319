package main

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
)

// uncountable is a target on which the hardware counters fail. It notes each source that it is counted with.
type uncountable struct {
	solverTarget
	sources []counts.Source
}

func (u *uncountable) eachToCount(_ context.Context, source counts.Source, count func(countBatch) error) error {
	u.sources = append(u.sources, source)
	if err := count(countBatch{remarks: gate.Remarks{OnlyOld: []string{"Removed"}}}); err != nil {
		return err
	}
	if source == counts.Hardware {
		return errNoInstructions
	}
	return nil
}

func TestTheSimulatorTakesOverFromCountersThatFail(t *testing.T) {
	var stderr strings.Builder
	a := &app{stderr: &stderr}
	progress := (&app{stderr: io.Discard}).startProgress(time.Hour)
	defer progress.stop()
	target := new(uncountable)
	sum, err := a.countTarget(t.Context(), target, countPlan{source: counts.Hardware, canFallBack: true}, progress)
	if err != nil {
		t.Fatal(err)
	}
	if want := []counts.Source{counts.Hardware, counts.Simulated}; !slices.Equal(target.sources, want) {
		t.Errorf("counted with %v, want %v", target.sources, want)
	}
	if sum.source != counts.Simulated || len(sum.remarks.OnlyOld) != 1 {
		t.Errorf("got %+v, want only the second try's", sum)
	}
	if !strings.Contains(stderr.String(), "so the simulator counts instead") {
		t.Errorf("it said %q", &stderr)
	}
}

func TestTheSuggestedCountIsAWholeCommand(t *testing.T) {
	o := measureOptions{revision: "main...", goTest: build.BenchCommand{Packages: []string{"./..."}, Flags: []string{"-short"}}}
	warning := layoutWarning(sampling.LayoutEffect{Benchmark: &testbin.Benchmark{Binary: new(testbin.Binary)}}, o)
	if want := ": bfslab count --old main... --bench '^Benchmark$' ./... -- -short"; !strings.HasSuffix(warning, want) {
		t.Errorf("got %q, want it to end in %q", warning, want)
	}
}
