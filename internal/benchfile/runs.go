package benchfile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"golang.org/x/perf/benchfmt"
)

// RunKey is the configuration key that KeepRunsApart sets.
const RunKey = ".run"

// WorkloadKeys are the parts of a benchmark's name that say which workload it ran on.
var WorkloadKeys = []string{".name", "/problem", "/family", "/size", "/start", "/live", "/owner", "/gomaxprocs"}

// An origin is the results of one run: in one file, with the same code and settings.
type origin struct {
	name  string
	first *benchfmt.Result // of all in its file that have that code and those settings
}

// KeepRunsApart sets RunKey on the results of each workload that the files hold
// from different code, settings or grids, and so must not pool. Nor can the rounds of
// different solvers be paired. Its value names the file. It returns those names.
func KeepRunsApart(files []*File) (names []string) {
	originOf := origins(files)
	for _, w := range By(WorkloadKeys...).Group(files...) {
		var runs [][]origin // each holds origins that may be pooled
		runOf, timed := map[origin]int{}, timedSolvers(w, originOf)
		for _, result := range w.Results {
			from := originOf[result]
			if _, placed := runOf[from]; placed {
				continue
			}
			differs := func(other origin) bool {
				otherSolvers := timed[from] != nil && timed[other] != nil && !maps.Equal(timed[from], timed[other])
				return otherSolvers || from.first != other.first && !from.matches(other, w.Get("/family"))
			}
			i := slices.IndexFunc(runs, func(run []origin) bool { return !slices.ContainsFunc(run, differs) })
			if i < 0 {
				i, runs = len(runs), append(runs, nil)
			}
			runOf[from] = i
			if !slices.ContainsFunc(runs[i], func(other origin) bool { return other.first == from.first }) {
				runs[i] = append(runs[i], from)
			}
		}
		if len(runs) == 1 {
			continue
		}
		for _, result := range w.Results {
			result.SetConfig(RunKey, runs[runOf[originOf[result]]][0].name)
		}
		for _, run := range runs {
			names = AppendNew(names, run[0].name)
		}
	}
	return names
}

// timedSolvers returns the solvers that each origin timed on a workload.
func timedSolvers(w *Benchmark, originOf map[*benchfmt.Result]origin) map[origin]map[string]bool {
	timed := map[origin]map[string]bool{}
	for _, solver := range By("/impl").Group(&File{Results: w.Results}) {
		for _, result := range solver.Results {
			if _, isTimed := result.Value(Time); !isTimed {
				continue
			}
			from := originOf[result]
			if timed[from] == nil {
				timed[from] = map[string]bool{}
			}
			timed[from][solver.Label()] = true
		}
	}
	return timed
}

// origins splits each file by code and settings, and where a run of bfslab bench ends.
func origins(files []*File) map[*benchfmt.Result]origin {
	originOf := map[*benchfmt.Result]origin{}
	for _, f := range files {
		groups := By(slices.Concat(settings.CodeKeys, settings.Keys)...).Group(f)
		runs, hasSeveral := 0, len(groups) > 1 || len(f.benchEnds) > 1
		for _, group := range groups {
			from, last := origin{f.Name, group.Results[0]}, -1
			for _, result := range group.Results {
				_, line := result.Pos()
				ended, _ := slices.BinarySearch(f.benchEnds, line)
				if ended != last && hasSeveral {
					runs, last = runs+1, ended
					from.name = fmt.Sprintf("run %d of %s", runs, f.Name)
				}
				originOf[result] = from
			}
		}
	}
	return originOf
}

// matches reports whether two origins are known to have the same code and
// grids of a family, and no setting that differs.
func (o origin) matches(other origin, family string) bool {
	same := func(key string) bool {
		return o.first.GetConfig(key) != "" && o.first.GetConfig(key) == other.first.GetConfig(key)
	}
	for _, key := range settings.Keys {
		if o.first.GetConfig(key) != "" && other.first.GetConfig(key) != "" && !same(key) {
			return false
		}
	}
	commit := o.first.GetConfig("commit")
	sameCode := same("build") || same("commit") && commit != "unknown" && !strings.Contains(commit, "+")
	// A family that is no file's is made by the code.
	fromCode := workload.IsGenerated(family) ||
		o.first.GetConfig("build") != "" && other.first.GetConfig("build") != "" && o.first.GetConfig("inputs") == ""
	return sameCode && (fromCode || same("inputs"))
}
