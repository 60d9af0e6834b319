package results

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/measure/settings"
	"github.com/bfslab/bfslab/internal/workload"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"
)

// RunKey is the configuration key that KeepRunsApart sets.
const RunKey = ".run"

// An origin is a file, and the first of its results with some code and settings.
type origin struct {
	file  *File
	first *benchfmt.Result
}

// KeepRunsApart sets RunKey on the results of each workload that the files hold
// from different code, settings or grids, and so must not pool. Its value names
// the file. It returns those names.
func KeepRunsApart(files []*File) (names []string) {
	byOrigin := By(slices.Concat(settings.CodeKeys, settings.Keys)...)
	byWorkload := By(".name", "/problem", "/family", "/size", "/start", "/gomaxprocs")
	runs := map[benchproc.Key][][]origin{} // of each workload
	runOf := map[*benchfmt.Result]int{}
	nameOf := map[origin]string{}
	for _, f := range files {
		groups := byOrigin.Group(f)
		for i, group := range groups {
			from := origin{f, group.Results[0]}
			nameOf[from] = f.Name
			if len(groups) > 1 {
				nameOf[from] = fmt.Sprintf("run %d of %s", i+1, f.Name)
			}
			for _, part := range byWorkload.Group(&File{Results: group.Results}) {
				run := slices.IndexFunc(runs[part.Key], func(run []origin) bool {
					return !slices.ContainsFunc(run, func(other origin) bool { return !from.matches(other, part.Get("/family")) })
				})
				if run < 0 {
					run = len(runs[part.Key])
					runs[part.Key] = append(runs[part.Key], nil)
				}
				runs[part.Key][run] = append(runs[part.Key][run], from)
				for _, result := range part.Results {
					runOf[result] = run
				}
			}
		}
	}
	for _, part := range byWorkload.Group(files...) {
		if len(runs[part.Key]) == 1 {
			continue
		}
		for _, result := range part.Results {
			name := nameOf[runs[part.Key][runOf[result]][0]]
			result.SetConfig(RunKey, name)
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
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
