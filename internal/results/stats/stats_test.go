package stats

import (
	"math"
	"slices"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

func TestPairingCancelsDrift(t *testing.T) {
	fast := []float64{9, 1, 5, 3, 7, 2, 8, 4, 6, 10}
	slow := []float64{18, 2, 10, 6, 14, 4, 16, 8, 15, 15}
	kept := slices.Clone(fast)
	if r := PairedRatio(slow, fast, 1); !near(r.Median, 2) || !near(r.Low, 2) || !near(r.High, 2) || r.IsNone() {
		t.Errorf("one comparison: %+v", r)
	}
	if r := PairedRatio(slow, fast, 1000); !near(r.Low, 1.5) || !near(r.High, 2.5) {
		t.Errorf("many comparisons: %+v", r)
	}
	if !(Ratio{Median: 0.95, NoiseFloor: 0.1}).IsNone() || !(Ratio{Median: 2, Low: 0.9, High: 3, Rounds: 6}).IsNone() {
		t.Error("noise is taken for a change")
	}
	if !slices.Equal(fast, kept) {
		t.Error("the rounds were reordered")
	}
}

func TestSmallFormulas(t *testing.T) {
	if got := Exponent([]float64{1, 10, 100}, []float64{3, 300, 30000}); !near(got, 2) {
		t.Error("Exponent:", got)
	}
	if got := NoiseFloor([]float64{100, 110, 100}, []float64{101, 100, 150}); !near(got, 0.1) {
		t.Error("NoiseFloor:", got)
	}
	for samples, comparisons := range map[int]int{6: 23, 8: 321, 10: 4618} {
		if got := int(Alpha / LeastP(samples, samples)); got != comparisons {
			t.Errorf("%d samples a side decide %d comparisons, want %d", samples, got, comparisons)
		}
	}
}
