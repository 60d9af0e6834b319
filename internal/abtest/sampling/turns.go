package sampling

import (
	"context"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"golang.org/x/perf/benchfmt"
)

// A Round times one row in the programs of both sides, and returns a result from each.
type Round func(ctx context.Context, programs oldnew.Pair[string]) (oldnew.Pair[*benchfmt.Result], error)

// A row is a Round with its samples.
type row struct {
	sampler
	samples gate.Samples
}

// InTurns plays each round in new layouts, until its row is settled.
// With an error, the outcome is that of the samples so far.
func (v *Versus) InTurns(ctx context.Context, linkers oldnew.Pair[Linker], rounds []Round) (*gate.Outcome, error) {
	shared := oldnew.Pair[*Linker]{Old: &linkers.Old, New: &linkers.New}
	var rows []*row
	for _, round := range rounds {
		rows = append(rows, v.newRow(shared, round))
	}
	err := v.takeRounds(ctx, rows)
	return gate.Paired(samplesOf(rows), v.Files, v.Threshold, len(checkpoints)), err
}

func (v *Versus) newRow(linkers oldnew.Pair[*Linker], round Round) *row {
	r := &row{sampler: sampler{linkers: linkers, isNeeded: true, checkpoints: checkpoints}}
	r.take = func(ctx context.Context, programs oldnew.Pair[string]) error {
		results, err := round(ctx, programs)
		if err != nil {
			return err
		}
		v.record(&r.samples.Results, results)
		return nil
	}
	v.rows = append(v.rows, []*sampler{&r.sampler})
	return r
}

// takeRounds goes through the checkpoints, and asks the stopping rule at each.
func (v *Versus) takeRounds(ctx context.Context, rows []*row) error {
	var samplers []*sampler
	for _, r := range rows {
		samplers = append(samplers, &r.sampler)
	}
	for _, layouts := range checkpoints {
		if err := v.sampleUpTo(ctx, layouts, samplers); err != nil {
			return err
		}
		v.planRows(rows)
	}
	return nil
}

// samplesOf leaves out a row that has none yet.
func samplesOf(rows []*row) (all []gate.Samples) {
	for _, r := range rows {
		if r.taken > 0 {
			all = append(all, r.samples)
		}
	}
	return all
}
