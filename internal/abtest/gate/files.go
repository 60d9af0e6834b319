package gate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
)

// Files compares two runs by the rank test. The threshold is in percent.
func Files(old, new *benchfile.File, threshold float64) (*Outcome, error) {
	files := oldnew.Pair[*benchfile.File]{Old: old, New: new}
	o := newOutcome(OfFiles, threshold)
	o.Warnings = append(o.Warnings, old.Omitted...)
	o.Warnings = append(o.Warnings, new.Omitted...)
	o.warnOfSettings(old, new)

	pairs := o.match(old, new)
	var tests []rankTest
	for _, p := range pairs {
		o.listUnmatchedUnits(p)
		tests = append(tests, newRankTests(p, files, threshold)...)
	}
	o.checkWhole(old, new, tests)
	if len(tests) == 0 && o.Refusals != nil {
		return nil, errors.New(o.Refusals[0])
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("%s and %s have no benchmark in common; "+
			"the one starts with %q and the other with %q (a last -N is GOMAXPROCS, and must match too)",
			old.Name, new.Name, old.Results[0].Name, new.Results[0].Name)
	}
	o.refuseSharedNames(pairs, files)
	o.addRows(o.judgeByRanks(tests, 1)...)
	return o, nil
}

// warnOfSettings passes over a setting that one file lacks.
func (o *Outcome) warnOfSettings(old, new *benchfile.File) {
	for _, key := range settings.Keys {
		before := strings.Join(benchfile.ConfigValues(key, old), ", ")
		after := strings.Join(benchfile.ConfigValues(key, new), ", ")
		bothHaveIt := before != "" && after != ""
		if bothHaveIt && before != after {
			o.Warn(fmt.Sprintf("the runs differ in %s (%s, then %s), so a change may not be the code's", key, before, after))
		}
	}
}

// checkWhole refuses a run that has lost results.
func (o *Outcome) checkWhole(old, new *benchfile.File, tests []rankTest) {
	if cutOff := cmp.Or(new.Incomplete, old.Incomplete); cutOff != "" {
		o.Refuse(cutOff)
		return
	}
	o.OnlyOld = o.refuseSkipped(o.OnlyOld, new, old)
	o.OnlyNew = o.refuseSkipped(o.OnlyNew, old, new)
	hasLostSamples := func(t rankTest) bool { return t.NewSamples < t.OldSamples }
	hasFewer := len(o.OnlyOld) > 0 || slices.ContainsFunc(tests, hasLostSamples)
	hasEnded := new.Passed || new.HasNoiseFloor // the last line of bench's older files
	if hasFewer && old.Passed && !hasEnded {
		o.Refuse(fmt.Sprintf("%s has fewer results than %s, and no PASS at its end; was the run cut off?", new.Name, old.Name))
	}
}

// refuseSkipped is given the benchmarks that one file lacks and the other has. It refuses
// those that were skipped or gave no numbers, and returns the rest, which were added or removed.
func (o *Outcome) refuseSkipped(labels []string, lacking, other *benchfile.File) []string {
	rest := []string{}
	for _, label := range labels {
		name, _, _ := strings.Cut(label, " ")
		if lacking.Skips(name) {
			o.Refuse(fmt.Sprintf("%s is not judged: it was skipped in %s", label, lacking.Name))
		} else {
			rest = append(rest, label)
		}
	}
	omitsMore := len(lacking.Omitted) > len(other.Omitted)
	if len(rest) > 0 && omitsMore {
		o.Refuse(fmt.Sprintf("%s has no result for %s: %s", lacking.Name, rest[0], lacking.Omitted[0]))
	}
	return rest
}
