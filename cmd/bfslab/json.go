package main

import (
	"encoding/json"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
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

func newVersusJSON(o *gate.Outcome, sides oldnew.Pair[string]) *versusJSON {
	v := &versusJSON{
		Old: sides.Old, New: sides.New, Threshold: o.Threshold, Regressions: o.Regressions, Rows: []versusRow{},
		OnlyOld: o.OnlyOld, OnlyNew: o.OnlyNew, Warnings: o.Warnings, Unchanged: o.Unchanged,
	}
	for _, timed := range o.Timed {
		v.Rows = append(v.Rows, newVersusRow(timed))
	}
	return v
}

func newVersusRow(timed gate.Timed) versusRow {
	bytes := timed.Other(benchfile.Bytes)
	allocs := timed.Other(benchfile.Allocs)
	row := versusRow{
		Name:    timed.Name,
		Old:     opCost{Bytes: bytes.Old, Allocs: allocs.Old},
		New:     opCost{Bytes: bytes.New, Allocs: allocs.New},
		Layouts: timed.Layouts,
		Verdict: text.TimeVerdict(timed),
		Package: timed.Package,
		Runs:    timed.Runs,
		Others:  timed.Others,
	}
	if timed.Time != nil {
		row.Old.Nanoseconds = 1e9 * timed.Time.Old
		row.New.Nanoseconds = 1e9 * timed.Time.New
		row.Change = timed.Time.Change
	}
	if timed.Ratio.HasInterval() {
		row.Low = new(100 * (timed.Ratio.Low - 1))
		row.High = new(100 * (timed.Ratio.High - 1))
	}
	return row
}
