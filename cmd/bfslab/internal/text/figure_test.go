package text

import "testing"

func TestFigure(t *testing.T) {
	for count, want := range map[float64]string{0: "0", 0.06294: "0.0629", 23.64: "23.6", 999.7: "1000", 1184: "1184"} {
		if got := Figure(count); got != want {
			t.Errorf("%v: got %q, want %q", count, got, want)
		}
	}
}
