package ladder

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
	"golang.org/x/perf/benchfmt"
)

// This file keeps results apart that must not be pooled, though they have the same names.

// RunKey is the configuration key that KeepRunsApart sets.
const RunKey = ".run"

// workloadKeys are the parts of a benchmark's name that say which workload it ran on.
var workloadKeys = []string{".name", "/problem", "/family", "/size", "/start", "/live", "/owner", "/gomaxprocs"}

// An origin is the results of one run: in one file, with the same code and settings.
type origin struct {
	name  string
	first *benchfmt.Result // of all in its file that have that code and those settings
}

// A pool is origins whose results on one workload may be taken together.
type pool []origin

// KeepRunsApart sets RunKey on the results of each workload that the files hold
// from different code, settings or grids, and so must not pool. Nor can the rounds of
// different solvers be paired. Its value names the file. It returns those names.
func KeepRunsApart(files []*benchfile.File) (names []string) {
	originOf := origins(files)
	for _, w := range benchfile.By(workloadKeys...).Group(files...) {
		p := pooler{family: w.Get("/family"), timed: timedSolvers(w, originOf), poolOf: map[origin]int{}}
		for _, result := range w.Results {
			p.place(originOf[result])
		}
		if len(p.pools) == 1 {
			continue
		}
		for _, result := range w.Results {
			pool := p.pools[p.poolOf[originOf[result]]]
			result.SetConfig(RunKey, pool[0].name)
		}
		for _, pool := range p.pools {
			names = lists.AppendNew(names, pool[0].name)
		}
	}
	return names
}

// A pooler sorts the origins of one workload's results into pools.
type pooler struct {
	family string
	timed  map[origin]map[string]bool // the solvers that each timed
	pools  []pool
	poolOf map[origin]int
}

// place puts an origin into the first pool that it fits, or else into a new one.
func (p *pooler) place(o origin) {
	if _, isPlaced := p.poolOf[o]; isPlaced {
		return
	}
	differs := func(other origin) bool { return p.differ(o, other) }
	i := slices.IndexFunc(p.pools, func(pool pool) bool { return !slices.ContainsFunc(pool, differs) })
	if i < 0 {
		i = len(p.pools)
		p.pools = append(p.pools, nil)
	}
	p.poolOf[o] = i
	// One origin stands for all that have its settings, which keeps a file of many runs quick.
	hasSameSettings := func(other origin) bool { return other.first == o.first }
	if !slices.ContainsFunc(p.pools[i], hasSameSettings) {
		p.pools[i] = append(p.pools[i], o)
	}
}

func (p *pooler) differ(a, b origin) bool {
	bothTimed := p.timed[a] != nil && p.timed[b] != nil
	if bothTimed && !maps.Equal(p.timed[a], p.timed[b]) {
		return true
	}
	return a.first != b.first && !a.matches(b, p.family)
}

// timedSolvers returns the solvers that each origin timed on a workload.
func timedSolvers(w *benchfile.Benchmark, originOf map[*benchfmt.Result]origin) map[origin]map[string]bool {
	timed := map[origin]map[string]bool{}
	for _, solver := range benchfile.By("/impl").Group(&benchfile.File{Results: w.Results}) {
		for _, result := range solver.Results {
			if _, isTimed := result.Value(benchfile.Time); !isTimed {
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
func origins(files []*benchfile.File) map[*benchfmt.Result]origin {
	originOf := map[*benchfmt.Result]origin{}
	for _, f := range files {
		groups := benchfile.By(slices.Concat(settings.CodeKeys, settings.Keys)...).Group(f)
		hasSeveral := len(groups) > 1 || f.BenchRuns() > 1
		runs := 0
		for _, group := range groups {
			from := origin{f.Name, group.Results[0]}
			for i, result := range group.Results {
				startsRun := i == 0 || f.BenchRunOf(result) != f.BenchRunOf(group.Results[i-1])
				if startsRun && hasSeveral {
					runs++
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
	bothHave := func(key string) bool { return o.first.GetConfig(key) != "" && other.first.GetConfig(key) != "" }
	same := func(key string) bool { return bothHave(key) && o.first.GetConfig(key) == other.first.GetConfig(key) }
	for _, key := range settings.Keys {
		if bothHave(key) && !same(key) {
			return false
		}
	}
	commit := o.first.GetConfig("commit")
	isCleanCommit := commit != "unknown" && !strings.Contains(commit, "+")
	sameCode := same("build") || same("commit") && isCleanCommit
	readNoFile := bothHave("build") && o.first.GetConfig("inputs") == ""
	gridsAreFromCode := workload.IsGenerated(family) || readNoFile
	return sameCode && (gridsAreFromCode || same("inputs"))
}
