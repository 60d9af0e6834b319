package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	moremath "github.com/aclements/go-moremath/stats"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/report/text"
)

// This file has the figures that only auto.md uses.

// Kernels names the set of kernels that a raw file was measured with.
func (r Run) Kernels(file string) string {
	names := map[string]string{"avx512": "AVX-512", "avx2": "AVX2", "neon": "NEON", "portable": "No vectors"}
	return names[benchfile.ConfigValues("kernel", r.file(file))[0]]
}

// MeanGainOfAuto returns the geometric mean of its speed-ups over singlepass, on a selection and on some families of another run.
func (s Selection) MeanGainOfAuto(other Selection, families []string) string {
	var gains []float64
	for i, workload := range append(s.Each(), other.Each()...) {
		if i < len(s.Workloads) || slices.Contains(families, workload.Family()) {
			gains = append(gains, workload.SpeedUp("auto", "singlepass").Estimate)
		}
	}
	return text.Factor(moremath.GeoMean(gains))
}

// TimeForAGrid returns a solver's time on the first workload, for one of its grids.
func (s Selection) TimeForAGrid(solver string) string {
	return text.Amount(s.figure(solver, benchfile.CellTime)*s.Workloads[0].Size.Cells(), benchfile.Time)
}

// A Scene is a row of the table of searches that end early: one or more of BenchmarkEarly's scenes.
type Scene struct {
	About string
	Names []string
}

// Scenes returns the rows of that table.
func (Run) Scenes() []Scene {
	return []Scene{
		{"Doors: a treasure 50 steps away", []string{"near"}},
		{"Doors: a treasure anywhere", []string{"anywhere"}},
		{"Doors: a treasure for every 1,000 cells", []string{"many"}},
		{"Doors: doors on 1% of the cells", []string{"doors"}},
		{"**All Doors**", []string{"near", "anywhere", "many", "doors"}},
		{"Fire: an exit 50 steps away", []string{"exit"}},
		{"Fire: a ring of fires 50 steps away", []string{"trapped"}},
		{"**All Fire**", []string{"exit", "trapped"}},
	}
}

// SpeedsOfAuto returns the geometric mean and the lowest of its speeds over singlepass's, in some scenes.
func (s Selection) SpeedsOfAuto(scenes []string) string {
	var speeds []float64
	var names []string
	for _, workload := range s.Each() {
		if family, scene, _ := strings.Cut(workload.Family(), "-"); slices.Contains(scenes, scene) {
			speeds = append(speeds, workload.SpeedUp("auto", "singlepass").Estimate)
			names = append(names, fmt.Sprint(family, " ", workload.Workloads[0].Size))
		}
	}
	lowest := slices.Index(speeds, slices.Min(speeds))
	return fmt.Sprintf("%s; %s on %s", text.Factor(moremath.GeoMean(speeds)), text.Factor(speeds[lowest]), names[lowest])
}

// An Awkward is auto's speed over singlepass's on one awkward grid.
type Awkward struct {
	Name    string
	SpeedUp float64
}

// Factor puts the speed-up in words.
func (a Awkward) Factor() string { return text.Factor(a.SpeedUp) }

// Awkward returns the grids of a raw file whose speed-up is under a limit, lowest first.
func (r Run) Awkward(file string, limit float64) (under []Awkward) {
	for _, b := range benchfile.By("/problem", "/grid", "/size").Group(r.file(file)) {
		if speedUp := stats.Median(b.Samples["speedup"]); speedUp < limit {
			under = append(under, Awkward{fmt.Sprintf("%s `%s` at %s", b.Get("/problem"), b.Get("/grid"), b.Get("/size")), speedUp})
		}
	}
	slices.SortStableFunc(under, func(a, b Awkward) int { return cmp.Compare(a.SpeedUp, b.SpeedUp) })
	return under
}

// Worst returns the lowest speed-up that BenchmarkWorst found, in the benchmark whose name has a part.
func (r Run) Worst(file, part string) string {
	return text.Factor(r.median(file, part, "worst-speedup"))
}
