package stats

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// countedP tries every way to deal the values out between the two samples.
func countedP(a, b []float64) float64 {
	all := slices.Concat(a, b)
	u := func(first uint) (u float64) {
		for i, x := range all {
			for j, y := range all {
				if first>>i&1 == 1 && first>>j&1 == 0 {
					u += float64(cmp.Compare(x, y))
				}
			}
		}
		return u
	}
	var ways, asFar float64
	seen := u(1<<len(a) - 1)
	for first := range uint(1) << len(all) {
		if bits.OnesCount(first) == len(a) {
			if ways++; u(first)*seen >= seen*seen {
				asFar++
			}
		}
	}
	return min(2*asFar/ways, 1)
}

func TestPValuesMatchACountOfAllArrangements(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 400 {
		var samples [2][]float64
		for i, kinds := 0, 2+random.IntN(8); i < 2; i++ {
			for range 1 + random.IntN(7) {
				samples[i] = append(samples[i], float64(random.IntN(kinds)+i))
			}
		}
		if a, b := samples[0], samples[1]; !near(PValue(a, b), countedP(a, b)) || !near(PValue(b, a), countedP(a, b)) {
			t.Fatalf("%v and %v: got %v and %v, want %v", a, b, PValue(a, b), PValue(b, a), countedP(a, b))
		}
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
		if got := int(Alpha / MinP(samples, samples)); got != comparisons {
			t.Errorf("%d samples a side decide %d comparisons, want %d", samples, got, comparisons)
		}
	}
}
