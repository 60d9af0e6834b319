package gate

import (
	"fmt"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/lists"
)

// Remarks are what a comparison says beside its rows. The JSON names are promised.
type Remarks struct {
	OnlyOld   []string `json:"only_old"`
	OnlyNew   []string `json:"only_new"`
	Warnings  []string `json:"warnings"`
	Refusals  []string `json:"-"` // the warnings that say why something was not judged, and so forbid a pass
	Unchanged []string `json:"-"` // packages that needed no timing
	// NothingToJudge says that the edit only adds code, or changes none that a benchmark runs. Having no rows is then a pass.
	NothingToJudge bool `json:"-"`
}

// Warn adds warnings, each only once.
func (r *Remarks) Warn(warnings ...string) { r.Warnings = lists.AppendNew(r.Warnings, warnings...) }

// Refuse adds warnings that forbid a pass.
func (r *Remarks) Refuse(causes ...string) {
	r.Warn(causes...)
	r.Refusals = lists.AppendNew(r.Refusals, causes...)
}

// Add adds other remarks.
func (r *Remarks) Add(other Remarks) {
	r.Warn(other.Warnings...)
	r.Refuse(other.Refusals...)
	r.OnlyOld = append(r.OnlyOld, other.OnlyOld...)
	r.OnlyNew = append(r.OnlyNew, other.OnlyNew...)
	r.Unchanged = append(r.Unchanged, other.Unchanged...)
	r.NothingToJudge = r.NothingToJudge || other.NothingToJudge
}

// KeepMatched returns the pairs that have both sides, and lists the rest in remarks.
func KeepMatched[B fmt.Stringer](pairs []oldnew.Pair[*B], remarks *Remarks) (both []oldnew.Pair[*B]) {
	for _, pair := range pairs {
		switch {
		case pair.New == nil:
			remarks.OnlyOld = append(remarks.OnlyOld, (*pair.Old).String())
		case pair.Old == nil:
			remarks.OnlyNew = append(remarks.OnlyNew, (*pair.New).String())
		default:
			both = append(both, pair)
		}
	}
	return both
}

// FormatChange writes a fraction as a percentage. It has a sign unless it rounds to zero.
func FormatChange(fraction float64) string {
	text := fmt.Sprintf("%+.1f%%", 100*fraction)
	if text[1:] == "0.0%" {
		return text[1:]
	}
	return text
}
