package main

import (
	"encoding/json"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/compare"
)

func printJSON[T listing | compare.Outcome | versusJSON](a *app, value *T) error {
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
	Name    string  `json:"name"`
	Old     opCost  `json:"old"`
	New     opCost  `json:"new"`
	Change  float64 `json:"change_percent"`
	Low     float64 `json:"low_percent"`
	High    float64 `json:"high_percent"`
	Layouts int     `json:"layouts"`
	Verdict string  `json:"verdict"`

	Package string        `json:"pkg,omitempty"`
	Others  []compare.Row `json:"other_units"`
}

type opCost struct {
	Nanoseconds float64 `json:"ns_per_op"`
	Bytes       float64 `json:"bytes_per_op"`
	Allocs      float64 `json:"allocs_per_op"`
}

func newVersusJSON(o *compare.Outcome, sides [2]string) *versusJSON {
	v := &versusJSON{sides[0], sides[1], o.Threshold, o.Regressions, []versusRow{}, o.OnlyOld, o.OnlyNew, o.Warnings, o.Unchanged}
	for _, rows := range o.ByBenchmark() {
		r := rows[0]
		old, new := opCost{Nanoseconds: 1e9 * r.Old}, opCost{Nanoseconds: 1e9 * r.New}
		old.Bytes, new.Bytes = compare.Medians(rows, results.Bytes)
		old.Allocs, new.Allocs = compare.Medians(rows, results.Allocs)
		low, high := 100*(r.Ratio.Low-1), 100*(r.Ratio.High-1)
		row := versusRow{r.Name, old, new, *r.Change, low, high, r.Ratio.Pairs, text.TimeVerdicts[r.Verdict], r.FirstSample.GetConfig("pkg"), rows[1:]}
		v.Rows = append(v.Rows, row)
	}
	return v
}
