package versus

import (
	paired "github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// A Verdict is what the layouts say of one benchmark.
type Verdict string

// The verdicts.
const (
	Faster     Verdict = "faster"
	Slower     Verdict = "slower"
	Within     Verdict = "within the threshold"
	CannotTell Verdict = "cannot tell"
)

// looks are the numbers of layouts after which a row may be settled. Each look
// is one more chance of a false alarm, so each counts as a comparison.
var looks = []int{12, 24, 48}

// A Row is one benchmark on both sides.
type Row struct {
	Name     string
	Old, New []paired.Sample // one for each layout
	Ratio    stats.Ratio     // of the new time to the old
	Verdict  Verdict

	spec    int
	solver  string
	settled bool
}

// judge takes a look at a row. threshold is a fraction.
func (r *Row) judge(threshold float64, rows int) {
	var old, new []float64
	for i := range r.Old {
		old, new = append(old, r.Old[i].NsPerOp()), append(new, r.New[i].NsPerOp())
	}
	r.Ratio = stats.PairedRatio(new, old, rows*len(looks))
	switch change := r.Ratio.Estimate - 1; {
	case r.Ratio.IsReal() && change > threshold:
		r.Verdict = Slower
	case r.Ratio.IsReal() && change < -threshold:
		r.Verdict = Faster
	case 1-threshold <= r.Ratio.Low && r.Ratio.High <= 1+threshold:
		r.Verdict = Within
	default:
		r.Verdict = CannotTell
	}
	// A verdict is not enough: the user also wants to know by how much. That is
	// to 2.5%, or for a large change to an eighth of it.
	margin, change := r.Ratio.High/r.Ratio.Estimate-1, max(r.Ratio.Estimate, 1/r.Ratio.Estimate)-1
	r.settled = r.Verdict != CannotTell && margin <= max(0.025, change/8)
}
