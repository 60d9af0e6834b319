package main

import (
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
)

// uncountable is a target on which the hardware counters fail. It notes each source that it is counted with.
type uncountable struct {
	solvers
	sources []counts.Source
}

func (u *uncountable) eachToCount(context.Context, func(countBatch) error) error {
	u.sources = append(u.sources, u.source)
	u.remarks.OnlyOld = append(u.remarks.OnlyOld, "Removed")
	if u.source == counts.Hardware {
		return errNoInstructions
	}
	return nil
}

func TestTheSimulatorTakesOverFromCountersThatFail(t *testing.T) {
	var stderr strings.Builder
	m := &measurement{app: &app{stderr: &stderr}, source: counts.Hardware, canFallBack: true}
	m.progress = (&app{stderr: io.Discard}).startProgress(time.Hour)
	defer m.progress.stop()
	target := &uncountable{solvers: solvers{m}}
	m.target = target
	_, _, err := m.countTarget(t.Context(), 1)
	if err != nil || len(target.sources) != 2 || target.sources[1] != counts.Simulated || len(m.remarks.OnlyOld) != 1 {
		t.Errorf("counted with %v, and got %+v, %v", target.sources, m.remarks, err)
	}
	if !strings.Contains(stderr.String(), "so the simulator counts instead") {
		t.Errorf("it said %q", &stderr)
	}
}

func TestTheSuggestedCountIsAWholeCommand(t *testing.T) {
	g := goBenchmarks{measurement: &measurement{revision: "main..."}}
	g.goTest.Packages = []string{"./..."}
	g.goTest.Flags = []string{"-short"}
	warning := g.layoutWarning(sampling.LayoutEffect{Benchmark: &testbin.Benchmark{Binary: new(testbin.Binary)}})
	if want := ": bfslab count --old main... --bench '^Benchmark$' ./... -- -short"; !strings.HasSuffix(warning, want) {
		t.Errorf("got %q, want it to end in %q", warning, want)
	}
}
