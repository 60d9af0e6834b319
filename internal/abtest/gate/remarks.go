package gate

import (
	"fmt"

	"github.com/bfslab/bfslab/internal/benchfile"
)

// Remarks are what a comparison says beside its rows. The JSON names are promised.
type Remarks struct {
	OnlyOld   []string `json:"only_old"`
	OnlyNew   []string `json:"only_new"`
	Warnings  []string `json:"warnings"`
	Refusals  []string `json:"-"` // the warnings that say why something was not judged, and so forbid a pass
	Unchanged []string `json:"-"` // packages that needed no timing
}

// Warn adds warnings, each only once.
func (r *Remarks) Warn(warnings ...string) { r.Warnings = benchfile.AppendNew(r.Warnings, warnings...) }

// Refuse adds warnings that forbid a pass.
func (r *Remarks) Refuse(causes ...string) {
	r.Warn(causes...)
	r.Refusals = benchfile.AppendNew(r.Refusals, causes...)
}

// Add adds other remarks.
func (r *Remarks) Add(other Remarks) {
	r.Warn(other.Warnings...)
	r.Refuse(other.Refusals...)
	r.OnlyOld, r.OnlyNew = append(r.OnlyOld, other.OnlyOld...), append(r.OnlyNew, other.OnlyNew...)
	r.Unchanged = append(r.Unchanged, other.Unchanged...)
}

// FormatChange writes a fraction as a percentage. It has a sign unless it rounds to zero.
func FormatChange(fraction float64) string {
	text := fmt.Sprintf("%+.1f%%", 100*fraction)
	if text[1:] == "0.0%" {
		return text[1:]
	}
	return text
}
