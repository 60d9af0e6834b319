package testbin

import (
	"fmt"
	"os/exec"
	"testing"
	"time"
)

// A shell script stands in for a binary whose ops take a microsecond, after some set-up that is timed too.
func TestARunIsShortButMostlyOps(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	const script = `n=${5//[^0-9]/}; printf 'BenchmarkA\t%%d\t%%d ns/op\t%d B/op\t%d allocs/op\nPASS\n' $n $((1000 + %d / n))`
	for name, c := range map[string]struct{ bytes, setUp, least, most int }{
		"plain":      {0, 0, 3_000, 4_000},
		"set-up":     {0, 10e6, 35_000, 250_000},
		"allocating": {1000, 0, 16_000, 21_000},
	} {
		command := []string{"bash", "-c", fmt.Sprintf(script, c.bytes, min(c.bytes, 1), c.setUp), "test"}
		pace, err := Calibrate(t.Context(), "A", Binary{Command: command, Timeout: time.Minute})
		if err != nil || pace.Ops < c.least || pace.Ops > c.most {
			t.Errorf("%s: %+v, %v", name, pace, err)
		}
	}
}
