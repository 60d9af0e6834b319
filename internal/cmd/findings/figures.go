package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
)

// A Run is the published run. Its exported methods are the article's words. They
// panic where a figure is missing, which the template reports with its line.
type Run struct {
	root string
	read map[string]*benchfile.File
}

func newRun(root string) Run { return Run{root, map[string]*benchfile.File{}} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r Run) bytes(path string) []byte {
	return must(os.ReadFile(filepath.Join(r.root, "results", path)))
}

func (r Run) file(name string) *benchfile.File {
	if r.read[name] == nil {
		r.read[name] = must(benchfile.Read(bytes.NewReader(r.bytes("raw/"+name+".txt")), name))
	}
	return r.read[name]
}

// A Selection is some workloads of one raw file. Its figures are their geometric mean.
type Selection struct{ ladder.Selection }

// On selects by part of the benchmark's name, the family and the side. Each may be left empty.
func (r Run) On(file, problem, family string, side int) Selection {
	return Selection{ladder.New(r.file(file))}.narrow(problem, family, side)
}

func (s Selection) narrow(problem, family string, side int) Selection {
	selected := s.Filter(func(w ladder.Workload) bool {
		hasFamily := family == "" || w.Family == family
		hasSide := side == 0 || w.Size == workload.Square(side)
		return strings.Contains(w.Function, problem) && hasFamily && hasSide
	})
	if len(selected.Workloads) == 0 {
		panic(fmt.Sprint("no such workload: ", problem, family, side))
	}
	return Selection{selected}
}

// Ordinary leaves out the stress families, and open, where Fire needs no search.
func (s Selection) Ordinary() Selection { return Selection{s.Filter(ladder.IsOrdinary)} }

// Text returns a file under results.
func (r Run) Text(path string) string { return strings.TrimRight(string(r.bytes(path)), " \n") }

// Words splits a list, for the article to range over.
func (Run) Words(list string) []string { return strings.Fields(list) }

// Each returns a selection for each workload.
func (s Selection) Each() (all []Selection) {
	for _, w := range s.Workloads {
		all = append(all, Selection{s.On(w)})
	}
	return all
}

// Name returns the first workload's.
func (s Selection) Name() string {
	w := s.Workloads[0]
	return fmt.Sprintf("%s, %s, %s", w.Section(), w.Family, w.Size)
}

// Family returns the first workload's.
func (s Selection) Family() string { return s.Workloads[0].Family }

// OverParent returns a solver's speed-up, with its interval.
func (s Selection) OverParent(solver string) string {
	return text.GainColumn("", text.GainWithInterval).Cell(s.Step(solver, s.Solvers))
}

// Gain returns a solver's speed-up over another.
func (s Selection) Gain(solver, base string) string { return text.Gain(s.SpeedUp(solver, base)) }

// GainOfMedians is Gain for the classic run. It is the ratio of the two times in the headline table, as in the advice.
func (s Selection) GainOfMedians(solver, base string) string {
	return text.Gain(s.SpeedUpOfMedians(solver, base))
}

// Interval is Gain with its interval.
func (s Selection) Interval(solver, base string) string {
	return text.GainWithInterval(s.SpeedUp(solver, base))
}

// figure returns a solver's median in a unit, which must be there.
func (s Selection) figure(solver, unit string) float64 {
	median := s.Median(solver, unit)
	if math.IsNaN(median) {
		panic(fmt.Sprint("no ", unit, " for ", solver))
	}
	return median
}

// Amount writes a solver's figure in a unit.
func (s Selection) Amount(solver, unit string) string {
	s.figure(solver, unit)
	return text.Median(s.Selection, solver, unit)
}

// Time returns a solver's nanoseconds a cell.
func (s Selection) Time(solver string) string { return s.Amount(solver, benchfile.CellTime) }

// Count returns a solver's count of an event, for each cell.
func (s Selection) Count(solver, event string) string { return s.Amount(solver, event+"/cell") }

// Shares returns the range of a solver's instructions as a share of another's, sample by sample.
func (s Selection) Shares(solver, base string) string {
	const unit = "instructions/cell"
	logs := stats.LogRatios(s.Samples(solver, unit), s.Samples(base, unit))
	return fmt.Sprintf("%.0f%% to %.0f%%", 100*math.Exp(slices.Min(logs)), 100*math.Exp(slices.Max(logs)))
}

// Costs returns the cells of a table's row: a solver's time, allocations, peak heap and retained memory.
func (s Selection) Costs(solver string) string {
	var cells []string
	for _, unit := range []string{benchfile.Time, benchfile.Allocs, benchfile.Peak, benchfile.Retained} {
		cells = append(cells, s.Amount(solver, unit))
	}
	return strings.Join(cells, " | ")
}

// Growth returns the table of costs for a cell, by size.
func (s Selection) Growth() string { return text.GrowthTable(s.Selection).Markdown() }

// OpSizes says how many grids an op solves.
func (s Selection) OpSizes() string { return text.OpSizes(s.Selection) }

// Share returns the sum of some of a solver's shares, as a percentage.
func (s Selection) Share(solver string, units ...string) string {
	sum := 0.0
	for _, unit := range units {
		sum += s.figure(solver, unit)
	}
	return fmt.Sprintf("%.0f%%", 100*sum)
}

// Profile returns the share of a profile that lies in a function and what it calls.
func (r Run) Profile(name, function string) string {
	for line := range strings.Lines(string(r.bytes("profiles/" + name + ".txt"))) {
		if fields := strings.Fields(line); len(fields) > 5 && strings.HasSuffix(fields[5], function) {
			var percent float64
			must(fmt.Sscanf(fields[4], "%f%%", &percent))
			return fmt.Sprintf("%.0f%%", percent)
		}
	}
	panic("no " + function + " in " + name)
}

// Judged is a change in time with its interval, and the verdict on it.
type Judged struct{ Change, Verdict string }

// Setting returns the change in a solver's time that versus found for a setting, and its verdict.
func (r Run) Setting(name, impl string) Judged {
	var outcome struct {
		Benchmarks []struct {
			Name, Verdict string
			Change        float64 `json:"change_percent"`
			Low           float64 `json:"low_percent"`
			High          float64 `json:"high_percent"`
		}
	}
	if err := json.Unmarshal(r.bytes("raw/versus-"+name+".json"), &outcome); err != nil {
		panic(err)
	}
	for _, row := range outcome.Benchmarks {
		if strings.HasSuffix(row.Name, "="+impl) {
			change := fmt.Sprintf("%s (%s to %s)", text.Change(row.Change/100), text.Change(row.Low/100), text.Change(row.High/100))
			return Judged{change, row.Verdict}
		}
	}
	panic("no row for " + impl)
}

// Value returns the median of a unit, in the first benchmark of a file whose name has a part.
func (r Run) Value(file, part, unit string) string { return text.Number(r.median(file, part, unit)) }

func (r Run) median(file, part, unit string) float64 {
	for _, b := range benchfile.By(".fullname").Group(r.file(file)) {
		if strings.Contains(b.Get(".fullname"), part) {
			return stats.Median(b.Samples[unit])
		}
	}
	panic("no " + part + " in " + file)
}

// NoiseFloor returns the noise floor of a raw file.
func (r Run) NoiseFloor(name string) string { return text.Percent(ladder.New(r.file(name)).NoiseFloor) }
