package main

import (
	"encoding/json"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/report/text"
)

func printJSON[T listing | gate.Outcome | versusJSON](a *app, value *T) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// versusJSON is the outcome of versus. Its names are promised.
type versusJSON struct {
	Old         string      `json:"old"`
	New         string      `json:"new"`
	Threshold   float64     `json:"threshold_percent"`
	Regressions int         `json:"regressions"`
	Rows        []versusRow `json:"benchmarks"`
	OnlyOld     []string    `json:"only_old"`
	OnlyNew     []string    `json:"only_new"`
	Warnings    []string    `json:"warnings"`
	Unchanged   []string    `json:"unchanged_packages,omitempty"`
}

type versusRow struct {
	Name    string   `json:"name"`
	Old     opCost   `json:"old"`
	New     opCost   `json:"new"`
	Change  *float64 `json:"change_percent"` // null with no time
	Low     *float64 `json:"low_percent"`    // null with no interval
	High    *float64 `json:"high_percent"`
	Layouts int      `json:"layouts"`
	Verdict string   `json:"verdict"`

	Package string     `json:"pkg,omitempty"`
	Runs    string     `json:"runs,omitempty"`
	Others  []gate.Row `json:"other_units"`
}

type opCost struct {
	Nanoseconds float64 `json:"ns_per_op"`
	Bytes       float64 `json:"bytes_per_op"`
	Allocs      float64 `json:"allocs_per_op"`
}

func newVersusJSON(o *gate.Outcome, sides benchfile.Pair[string]) *versusJSON {
	v := &versusJSON{sides.Old, sides.New, o.Threshold, o.Regressions, []versusRow{}, o.OnlyOld, o.OnlyNew, o.Warnings, o.Unchanged}
	for _, timed := range o.Timed {
		row := versusRow{Name: timed.Name, Layouts: timed.Layouts, Verdict: text.TimeVerdict(timed), Package: timed.Package, Runs: timed.Runs, Others: timed.Others}
		bytes, allocs := timed.Other(benchfile.Bytes), timed.Other(benchfile.Allocs)
		row.Old, row.New = opCost{Bytes: bytes.Old, Allocs: allocs.Old}, opCost{Bytes: bytes.New, Allocs: allocs.New}
		if timed.Time != nil {
			row.Old.Nanoseconds, row.New.Nanoseconds, row.Change = 1e9*timed.Time.Old, 1e9*timed.Time.New, timed.Time.Change
		}
		if timed.Ratio.HasInterval() {
			row.Low, row.High = new(100*(timed.Ratio.Low-1)), new(100*(timed.Ratio.High-1))
		}
		v.Rows = append(v.Rows, row)
	}
	return v
}
