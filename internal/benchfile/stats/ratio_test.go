package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/internal/testenv"
)

func TestARatioByHand(t *testing.T) {
	logs := []float64{0.9, 0.10, 0.12, 0.08, 0.11, 0.09, 0.10, 0.13, 0.07, -0.5}
	var slow, fast []float64
	for i, log := range logs {
		drift := float64(1 + i*i)
		slow = append(slow, drift*math.Exp(log))
		fast = append(fast, drift)
	}
	kept := slices.Clone(slow)
	// Eight values are kept. Moved in, the ten have 0.0046 as their sum of squares,
	// and Student's t for 7 degrees of freedom is 4.0293 at 0.25% a side.
	r := PairedRatio(slow, fast, 5)
	margin := 4.0293 * math.Sqrt(0.0046/(8*7))
	if math.Abs(math.Log(r.Estimate)-0.1) > 1e-9 || math.Abs(math.Log(r.High)-0.1-margin) > 1e-5 || math.Abs(math.Log(r.Low)-0.1+margin) > 1e-5 {
		t.Errorf("got %+v, want 0.1 ± %v in logs", r, margin)
	}
	if !r.Significant() || !PairedRatio(fast, slow, 5).Significant() || PairedRatio(slow[1:6], fast[1:6], 1).Significant() {
		t.Error("want a real difference both ways, but not from five rounds")
	}
	if r.Bias = 0.2; r.Significant() {
		t.Error("a difference within the bias is real")
	}
	if !slices.Equal(slow, kept) {
		t.Error("the rounds were reordered")
	}
}

// noises return the log of the factor by which one sample is disturbed.
var noises = map[string]func(*rand.Rand) float64{
	"normal":      func(r *rand.Rand) float64 { return 0.02 * r.NormFloat64() },
	"heavy tails": func(r *rand.Rand) float64 { return 0.01 * r.NormFloat64() / math.Sqrt(r.ExpFloat64()) },
	"rare stalls": func(r *rand.Rand) float64 { return 0.01*r.NormFloat64() + float64(r.IntN(10)/9)*0.3*r.ExpFloat64() },
}

// simulate returns the samples of solvers that all cost the same, on a machine that drifts.
func simulate(random *rand.Rand, noise func(*rand.Rand) float64, solvers, rounds int) [][]float64 {
	samples := make([][]float64, solvers)
	drift := 0.0
	for range rounds {
		drift += 0.1 * random.NormFloat64()
		for i := range samples {
			samples[i] = append(samples[i], math.Exp(drift+noise(random)))
		}
	}
	return samples
}

func TestFewTablesShowAFalseDifference(t *testing.T) {
	testenv.Long(t)
	const tables = 400
	for name, noise := range noises {
		for _, c := range []struct{ rounds, comparisons int }{{6, 1}, {6, 20}, {10, 1}, {10, 20}, {10, 120}, {30, 20}} {
			random := rand.New(rand.NewPCG(1, 1))
			misleading := 0
			for range tables {
				samples := simulate(random, noise, c.comparisons+1, c.rounds)
				for i := range c.comparisons {
					if PairedRatio(samples[i], samples[i+1], c.comparisons).Significant() {
						misleading++
						break
					}
				}
			}
			if t.Log(name, c, misleading); misleading > tables/20 {
				t.Errorf("%s, %+v: %d tables of %d", name, c, misleading, tables)
			}
		}
	}
}

func TestTheAdvisedRoundsResolveWhatTheyClaim(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	widths := []float64{}
	for range 50 {
		few := simulate(random, noises["heavy tails"], 2, 10)
		many := simulate(random, noises["heavy tails"], 2, PairedRatio(few[0], few[1], 20).RoundsToResolve(0.01))
		r := PairedRatio(many[0], many[1], 20)
		widths = append(widths, r.High/r.Estimate-1)
	}
	if got := Median(widths); got < 0.008 || got > 0.012 {
		t.Errorf("intervals of ±%.4f, want about 0.01", got)
	}
}
