package counts

import (
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lists"
	"golang.org/x/perf/benchfmt"
)

// Files returns each side's results.
func Files(pairs []Sides) oldnew.Pair[*benchfile.File] {
	files := oldnew.Pair[*benchfile.File]{Old: new(benchfile.File), New: new(benchfile.File)}
	for _, pair := range pairs {
		files.Old.Results = append(files.Old.Results, pair.Old.results()...)
		files.New.Results = append(files.New.Results, pair.New.results()...)
	}
	return files
}

// results returns the Result with the counts of each sample, or alone if nothing was counted.
func (s *Subject) results() (all []*benchfmt.Result) {
	if s == nil {
		return nil
	}
	if s.samples == nil {
		return []*benchfmt.Result{s.Result.Clone()}
	}
	per := "/op"
	if s.Cells > 0 {
		per = "/cell"
	}
	for _, sample := range s.samples {
		result := s.Result.Clone()
		for i, count := range sample.counts {
			benchfile.Add(result, count/float64(max(s.Cells, 1)), Events[i]+per)
		}
		all = append(all, result)
	}
	return all
}

// KeepRepeatable leaves in a file only what repeats: the counts, or with no source the
// allocations. Simulated counts are declared exact, so one sample a side can be compared.
func KeepRepeatable(file *benchfile.File, source Source) {
	for _, result := range file.Results {
		result.Values = lists.Filter(result.Values, func(v benchfmt.Value) bool { return repeats(v.Unit, source) })
		if source != Simulated {
			continue
		}
		for _, v := range result.Values {
			file.Declare(v.Unit, "assume", "exact")
			file.Declare(v.Unit, "better", "lower")
		}
	}
}

func repeats(unit string, source Source) bool {
	if source == None {
		return unit == benchfile.Bytes || unit == benchfile.Allocs
	}
	event, _, _ := strings.Cut(unit, "/")
	return slices.Contains(Events[:], event)
}
