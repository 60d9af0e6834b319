package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/plain"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/report"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// The standard benchmarks.
var (
	fire, doors = measure.Title(grid.ProblemFire), measure.Title(grid.ProblemDoors)
	problems    = []string{fire, doors}
)

// table is a Markdown table.
type table struct{ strings.Builder }

func newTable(headings ...string) *table {
	t := new(table)
	t.row(headings...)
	t.WriteString(strings.Repeat("|---", len(headings)) + "|\n")
	return t
}

func (t *table) row(cells ...string) { t.WriteString("| " + strings.Join(cells, " | ") + " |\n") }

func times(ratio float64) string {
	if math.IsNaN(ratio) {
		return "-"
	}
	return plain.Number(ratio) + "×"
}

func one(w ladder.Workload) []ladder.Workload { return []ladder.Workload{w} }

func cellTime(results *ladder.Results, workloads []ladder.Workload, impl string) string {
	if samples := results.Across(workloads, impl, ladder.CellTime); len(samples) > 0 {
		return plain.Number(1e9 * stats.Median(samples))
	}
	return "-"
}

// extremes returns the workloads with the lowest and the highest speed-up, in words.
func extremes(results *ladder.Results, workloads []ladder.Workload, impl, base string) (least float64, worst, best string) {
	speedUp := func(w ladder.Workload) float64 { return results.SpeedUp(one(w), impl, base).Estimate }
	sorted := slices.SortedFunc(slices.Values(workloads), func(a, b ladder.Workload) int { return cmp.Compare(speedUp(a), speedUp(b)) })
	describe := func(w ladder.Workload) string { return times(speedUp(w)) + " on " + w.Family }
	return speedUp(sorted[0]), describe(sorted[0]), describe(sorted[len(sorted)-1])
}

func (r *run) headline() string {
	t := newTable("1000×1000, geometric mean of seven terrains", fire, doors)
	line := func(label, file string, cell func(*ladder.Results, []ladder.Workload) string) {
		results := r.results[file]
		t.row(label, cell(results, results.Select(fire, measure.Square(1000), true)), cell(results, results.Select(doors, measure.Square(1000), true)))
	}
	over := func(base string) func(*ladder.Results, []ladder.Workload) string {
		return func(results *ladder.Results, terrains []ladder.Workload) string {
			return times(results.SpeedUp(terrains, "auto", base).Estimate)
		}
	}
	line("`auto`, nanoseconds a cell", "ladder", func(results *ladder.Results, terrains []ladder.Workload) string {
		return cellTime(results, terrains, "auto")
	})
	line("`auto` over `list`, the classic solution", "ladder", over("list"))
	line("`auto` over `singlepass`, a tuned ordinary search", "ladder", over("singlepass"))
	line("`auto` over the same search in C++", "peers", over("cpp"))
	line("`auto` over `singlepass` without AVX2", "purego", over("singlepass"))
	return t.String()
}

func (r *run) machine() string {
	t := newTable("Raw file", "Samples", "Noise floor", "CPU", "Go", "Kernel", "Commit")
	for _, name := range rawFiles {
		file := r.files[name]
		noise := fmt.Sprintf("%.1f%%", 100*r.results[name].NoiseFloor)
		if len(r.results[name].Workloads) == 0 {
			noise = "-"
		} else if r.results[name].Estimated {
			noise += " (estimated)"
		}
		setting := func(key string) string { return strings.Join(file.Settings(key), ", ") }
		t.row(fmt.Sprintf("[%s](raw/%s.txt)", name, name), fmt.Sprint(len(results.By(".fullname").Group(file)[0].Results)), noise, setting("cpu"), setting("go"), setting("kernel"), setting("commit"))
	}
	return t.String()
}

func (r *run) rungs(problem string) string {
	results := r.results["ladder"]
	terrains, families := results.Select(problem, measure.Square(1000), true), results.Select(problem, measure.Square(1000), false)
	dense := ladder.Workload{Benchmark: problem, Family: "dense", Size: measure.Square(1000)}
	t := newTable("Solver", "ns/cell", "Parent", "Over its parent", "At worst", "At best", "At 19×19", "Allocations/op", "Retained")
	for _, impl := range results.Impls {
		parent, worst, best := ladder.Rung(impl).Parent, "-", "-"
		if parent != "" {
			_, worst, best = extremes(results, families, impl, parent)
		}
		t.row("`"+impl+"`", cellTime(results, terrains, impl), cmp.Or(parent, "-"), report.Describe(results.SpeedUp(terrains, impl, parent)), worst, best,
			report.Describe(results.SpeedUp(results.Select(problem, measure.Square(19), true), impl, parent)),
			fmt.Sprintf("%.0f", results.Median(dense, impl, ladder.Allocs)), plain.Bytes(results.Median(dense, impl, ladder.Retained)))
	}
	return t.String()
}

func (r *run) autoBySize(file string) string {
	results := r.results[file]
	headings, families := []string{"Family"}, results.Families(fire)
	for _, family := range results.Families(doors) {
		if !slices.Contains(families, family) {
			families = append(families, family)
		}
	}
	rows := make([][]string, len(families)+1)
	for _, problem := range problems {
		for _, size := range results.Sizes(problem) {
			headings = append(headings, fmt.Sprint(problem, " ", size))
			for i, family := range families {
				rows[i] = append(rows[i], times(results.SpeedUp(one(ladder.Workload{Benchmark: problem, Family: family, Size: size}), "auto", "singlepass").Estimate))
			}
			rows[len(families)] = append(rows[len(families)], times(results.SpeedUp(results.Select(problem, size, true), "auto", "singlepass").Estimate))
		}
	}
	t := newTable(headings...)
	for i, name := range append(families, "**terrains**") {
		t.row(append([]string{name}, rows[i]...)...)
	}
	return t.String()
}

func (r *run) autoByWorkload(file string) string {
	results := r.results[file]
	t := newTable("Problem", "Grids", "`singlepass` ns/cell", "`auto` ns/cell", "Speed-up")
	for _, problem := range results.Benchmarks() {
		for _, w := range results.Workloads {
			if w.Benchmark == problem {
				t.row(strings.TrimPrefix(problem, "Unseen"), w.Family, cellTime(results, one(w), "singlepass"), cellTime(results, one(w), "auto"),
					report.Describe(results.SpeedUp(one(w), "auto", "singlepass")))
			}
		}
	}
	return t.String()
}

// losses lists each workload on which the best other solver's median is ahead
// of auto's by more than the noise floor and a tenth.
func (r *run) losses() string {
	t := newTable("Workload", "Beaten by", "Its speed-up over `auto`")
	for _, file := range []string{"ladder", "unseen", "real"} {
		results := r.results[file]
		for _, w := range results.Workloads {
			lead := func(impl string) stats.Ratio { return results.SpeedUp(one(w), impl, "auto") }
			best := slices.MaxFunc(results.Impls, func(a, b string) int { return cmp.Compare(lead(a).Estimate, lead(b).Estimate) })
			if ratio := lead(best); ratio.Estimate > 1+max(results.NoiseFloor, 0.1) {
				t.row(fmt.Sprintf("%s, %s, %s", strings.TrimPrefix(w.Benchmark, "Unseen"), w.Family, w.Size), "`"+best+"`",
					fmt.Sprintf("%s (%s-%s)", times(ratio.Estimate), plain.Number(ratio.Low), plain.Number(ratio.High)))
			}
		}
	}
	return t.String()
}

func (r *run) peers() string {
	results, impls := r.results["peers"], []string{"floor", "auto", "singlepass", "cpp", "gruid", "gonum"}
	t := newTable(append([]string{"ns/cell"}, impls...)...)
	line := func(label string, workloads []ladder.Workload) {
		cells := []string{label}
		for _, impl := range impls {
			cells = append(cells, cellTime(results, workloads, impl))
		}
		t.row(cells...)
	}
	for _, problem := range problems {
		terrains := results.Select(problem, measure.Square(1000), true)
		for _, w := range terrains {
			line(problem+", "+w.Family, one(w))
		}
		line("**"+problem+", all**", terrains)
	}
	return t.String()
}

var mixedFile = ladder.Workload{Benchmark: "Process", Family: "mixed", Size: measure.Square(1000)}

func (r *run) process() string {
	results := r.results["peers"]
	t := newTable("Program", "Time", "Over the C++")
	t.row("The C++ peer", plain.Seconds(results.Median(mixedFile, "cpp", ladder.Time)), "-")
	for _, p := range [][2]string{{"`bfslab solve`", "bfslab"}, {"`bfslab solve` on one core", "bfslab_one_core"}} {
		t.row(p[0], plain.Seconds(results.Median(mixedFile, p[1], ladder.Time)), report.Describe(results.SpeedUp(one(mixedFile), p[1], "cpp")))
	}
	return t.String()
}
