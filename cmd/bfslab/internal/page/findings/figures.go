package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	report "github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/words"
	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// A Run is the published run. Its exported methods are the article's words. They
// panic where a figure is missing, which the template reports with its line.
type Run struct {
	root string
	read map[string]*results.File
}

func newRun(root string) Run { return Run{root, map[string]*results.File{}} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r Run) bytes(path string) []byte {
	return must(os.ReadFile(filepath.Join(r.root, "results", path)))
}

func (r Run) file(name string) *results.File {
	if r.read[name] == nil {
		r.read[name] = must(results.Read(bytes.NewReader(r.bytes("raw/"+name+".txt")), name))
	}
	return r.read[name]
}

// A Selection is some workloads of one raw file. Its figures are their geometric mean.
type Selection struct {
	results   *ladder.Results
	Workloads []ladder.Workload
}

// On selects by the end of the benchmark's name, the family and the side. Each may be left empty.
func (r Run) On(file, problem, family string, side int) Selection {
	all := ladder.New(r.file(file))
	s := Selection{all, slices.DeleteFunc(slices.Clone(all.Workloads), func(w ladder.Workload) bool {
		return !strings.Contains(w.Benchmark, problem) || family != "" && w.Family != family || side > 0 && w.Size != measure.Square(side)
	})}
	if len(s.Workloads) == 0 {
		panic(fmt.Sprint("no such workload: ", file, problem, family, side))
	}
	return s
}

// Terrains leaves out the stress families.
func (s Selection) Terrains() Selection {
	return Selection{s.results, s.results.Select(s.Workloads[0].Benchmark, s.Workloads[0].Size, true)}
}

// Words splits a list, for the article to range over.
func (Run) Words(list string) []string { return strings.Fields(list) }

// Each returns a selection for each workload.
func (s Selection) Each() (all []Selection) {
	for _, w := range s.Workloads {
		all = append(all, Selection{s.results, []ladder.Workload{w}})
	}
	return all
}

// Name returns the first workload's.
func (s Selection) Name() string {
	w := s.Workloads[0]
	return fmt.Sprintf("%s, %s, %s", w.Benchmark, w.Family, w.Size)
}

// Family returns the first workload's.
func (s Selection) Family() string { return s.Workloads[0].Family }

// Rungs returns the solvers, each under its parent.
func (s Selection) Rungs() []words.Rung { return words.NewLadder(s.results, s.Workloads).Rungs }

func (s Selection) ratio(impl, base string) stats.Ratio {
	return s.results.SpeedUp(s.Workloads, impl, base)
}

// Gain returns a solver's speed-up over another.
func (s Selection) Gain(impl, base string) string { return words.Gain(s.ratio(impl, base)) }

// Interval is Gain with its interval.
func (s Selection) Interval(impl, base string) string { return words.WithInterval(s.ratio(impl, base)) }

func (s Selection) median(impl, unit string) float64 {
	samples := s.results.Across(s.Workloads, impl, unit)
	if len(samples) == 0 {
		panic(fmt.Sprint("no ", unit, " for ", impl))
	}
	return stats.Median(samples)
}

// Time returns a solver's nanoseconds a cell.
func (s Selection) Time(impl string) string {
	return plain.Number(1e9 * s.median(impl, ladder.CellTime))
}

// Count returns a solver's count of an event, for each cell.
func (s Selection) Count(impl, event string) string {
	return plain.Figure(s.median(impl, event+"/cell"))
}

// Shares returns a solver's instructions as a share of another's, sample by sample.
func (s Selection) Shares(impl, base string) string {
	var shares []string
	bases := s.results.Across(s.Workloads, base, "instructions/cell")
	for i, count := range s.results.Across(s.Workloads, impl, "instructions/cell") {
		shares = append(shares, fmt.Sprintf("%.2f", count/bases[i]))
	}
	return strings.Join(shares, ", ")
}

// Allocs returns a solver's allocations for one op.
func (s Selection) Allocs(impl string) string { return words.Whole(s.median(impl, ladder.Allocs)) }

// Retained returns the memory that a solver keeps.
func (s Selection) Retained(impl string) string { return plain.Bytes(s.median(impl, ladder.Retained)) }

// Costs returns the cells of a table's row: a solver's time, allocations, peak heap and retained memory.
func (s Selection) Costs(impl string) string {
	return fmt.Sprintf("%s ms | %s | %s | %s", plain.Number(1e3*s.median(impl, ladder.Time)), s.Allocs(impl), plain.Bytes(s.median(impl, ladder.Peak)), s.Retained(impl))
}

// Mean returns the geometric mean of auto's estimated speed-ups over singlepass on
// a selection, less one family, and on some families of another run.
func (s Selection) Mean(without string, other Selection, families ...string) string {
	var gains []float64
	for i, one := range append(s.Each(), other.Each()...) {
		if i < len(s.Workloads) && one.Family() != without || i >= len(s.Workloads) && slices.Contains(families, one.Family()) {
			gains = append(gains, one.ratio("auto", "singlepass").Estimate)
		}
	}
	return plain.Number(stats.Geomean(gains)) + "×"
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

// Setting returns the change in a solver's time that versus found for a setting, and its verdict.
func (r Run) Setting(name, impl string) string {
	var duel report.Duel
	if err := json.Unmarshal(r.bytes("raw/versus-"+name+".json"), &duel); err != nil {
		panic(err)
	}
	for _, row := range duel.Rows {
		if strings.HasSuffix(row.Name, "="+impl) {
			return fmt.Sprintf("%+.1f%% (%+.1f to %+.1f), %s", row.Change, row.Low, row.High, row.Verdict)
		}
	}
	return "-"
}

// Value returns the median of a unit, in the first benchmark of a file whose name has a part.
func (r Run) Value(file, part, unit string) string {
	for _, b := range results.By(".fullname").Group(r.file(file)) {
		if strings.Contains(b.Get(".fullname"), part) {
			return plain.Number(stats.Median(b.Samples[unit]))
		}
	}
	panic("no " + part + " in " + file)
}

// Machine describes the run that a raw file came from.
func (r Run) Machine(name string) string {
	setting := func(key string) string { return strings.Join(r.file(name).Settings(key), ", ") }
	return fmt.Sprintf("%s, %s, commit %s, noise floor %.0f%%", setting("cpu"), setting("go"), setting("commit"), 100*ladder.New(r.file(name)).NoiseFloor)
}

// An Awkward is auto's speed over singlepass's on one awkward grid.
type Awkward struct {
	Name    string
	SpeedUp float64
}

// Awkward returns those of a raw file that are under a limit, lowest first.
func (r Run) Awkward(file string, limit float64) (under []Awkward) {
	for _, b := range results.By("/problem", "/grid", "/size").Group(r.file(file)) {
		if speedUp := stats.Median(b.Samples["speedup"]); speedUp < limit {
			under = append(under, Awkward{fmt.Sprintf("%s `%s` at %s", b.Get("/problem"), b.Get("/grid"), b.Get("/size")), speedUp})
		}
	}
	slices.SortStableFunc(under, func(a, b Awkward) int { return cmp.Compare(a.SpeedUp, b.SpeedUp) })
	return under
}
