package page

import (
	"fmt"
	"strings"

	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	paired "github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/measure/versus"
	"github.com/bfslab/bfslab/internal/results/compare"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// A Duel is the outcome of versus. The JSON names are promised.
type Duel struct {
	Old       string    `json:"old"`
	New       string    `json:"new"`
	Threshold float64   `json:"threshold_percent"`
	Slower    int       `json:"regressions"`
	Rows      []duelRow `json:"benchmarks"`
	OnlyOld   []string  `json:"only_old"`
	OnlyNew   []string  `json:"only_new"`
	Warnings  []string  `json:"warnings"`
	// Unjudged is set where a row looks far slower, and has no verdict.
	Unjudged error `json:"-"`
}

type duelRow struct {
	Name    string         `json:"name"`
	Old     cost           `json:"old"`
	New     cost           `json:"new"`
	Change  float64        `json:"change_percent"`
	Low     float64        `json:"low_percent"`
	High    float64        `json:"high_percent"`
	Layouts int            `json:"layouts"`
	Verdict versus.Verdict `json:"verdict"`
}

// cost is the medians for one op.
type cost struct {
	Nanoseconds float64 `json:"ns_per_op"`
	Bytes       float64 `json:"bytes_per_op"`
	Allocs      float64 `json:"allocs_per_op"`
}

func costOf(samples []paired.Sample) cost {
	var times, bytes, allocs []float64
	for _, s := range samples {
		times, bytes, allocs = append(times, s.NsPerOp()), append(bytes, float64(s.Bytes/uint64(s.Ops))), append(allocs, float64(s.Allocs/uint64(s.Ops)))
	}
	return cost{stats.Median(times), stats.Median(bytes), stats.Median(allocs)}
}

// NewDuel puts an outcome in users' terms. The threshold is in percent.
func NewDuel(o *versus.Outcome, old, new string, threshold float64) *Duel {
	d := &Duel{Old: old, New: new, Threshold: threshold, OnlyOld: append([]string{}, o.OnlyOld...), OnlyNew: append([]string{}, o.OnlyNew...), Warnings: []string{}}
	percent := func(ratio float64) float64 { return 100 * (ratio - 1) }
	for _, r := range o.Rows {
		row := duelRow{r.Name, costOf(r.Old), costOf(r.New), percent(r.Ratio.Estimate), percent(r.Ratio.Low), percent(r.Ratio.High), r.Ratio.Rounds, r.Verdict}
		if d.Rows = append(d.Rows, row); r.Verdict == versus.Slower {
			d.Slower++
		} else if r.Verdict == versus.CannotTell {
			d.Warnings = append(d.Warnings, fmt.Sprintf("cannot tell whether %s changed by more than %g%%: after %d layouts it lies from %+.1f%% to %+.1f%%", row.Name, threshold, row.Layouts, row.Low, row.High))
		}
		if r.Verdict == versus.CannotTell && r.Ratio.Estimate-1 > max(compare.LargeChange, threshold/100) {
			d.Unjudged = fmt.Errorf("%s looks %.0f%% slower, and the timings are too noisy to tell; run again on a quieter machine", row.Name, row.Change)
		}
	}
	return d
}

// Text returns the duel for a terminal.
func (d *Duel) Text() string { return d.format(textStyle) }

// Markdown returns the duel for a pull request.
func (d *Duel) Markdown() string { return d.format(markdownStyle) }

func (d *Duel) format(s style) string {
	var rows [][]string
	undecided := 0
	for _, r := range d.Rows {
		if r.Verdict == versus.CannotTell {
			undecided++
		}
		allocs := fmt.Sprintf("%.0f", r.New.Allocs)
		if old := fmt.Sprintf("%.0f", r.Old.Allocs); old != allocs {
			allocs = old + " → " + allocs
		}
		rows = append(rows, []string{
			s.escape(r.Name), plain.Seconds(r.Old.Nanoseconds / 1e9), plain.Seconds(r.New.Nanoseconds / 1e9), fmt.Sprintf("%+.1f%%", r.Change),
			fmt.Sprintf("%+.1f%% to %+.1f%%", r.Low, r.High), fmt.Sprint(r.Layouts), allocs, s.verdict(string(r.Verdict), r.Verdict == versus.Slower),
		})
	}
	var text strings.Builder
	text.WriteString(s.table([]string{"benchmark", "old", "new", "change", "interval", "layouts", "allocs/op", "verdict"}, rows))
	text.WriteString(s.list("Only on the old side", d.OnlyOld) + s.list("Only on the new side", d.OnlyNew))
	found := "No row is"
	if d.Slower > 0 {
		found = fmt.Sprintf("%d of %d rows:", d.Slower, len(d.Rows))
	} else if undecided > 0 {
		found = fmt.Sprintf("Cannot tell whether %d of %d rows are", undecided, len(d.Rows))
	}
	fmt.Fprintf(&text, "\n%s slower beyond %g%% on %s\nthan on %s. The intervals hold together at 95%%.\nA change is the typical one within a layout, so it need not be the ratio of the two medians.\n", found, d.Threshold, s.escape(d.New), s.escape(d.Old))
	return text.String()
}
