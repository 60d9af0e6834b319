package testbin

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// scripted returns a shell script that stands in for the new side's benchmark A.
func scripted(t *testing.T, script string) [2]*Benchmark {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	binary := Binary{Command: []string{"bash", "-c", script, "test"}, Dir: t.TempDir(), Timeout: time.Minute}
	return [2]*Benchmark{nil, {binary, "A"}}
}

// The script's ops take a microsecond, after some set-up that is timed too.
func TestARunIsShortButMostlyOps(t *testing.T) {
	const script = `n=${5//[^0-9]/}; printf 'BenchmarkA\t%%d\t%%d ns/op\t%d B/op\t%d allocs/op\nPASS\n' $n $((1000 + %d / n))`
	for name, c := range map[string]struct{ bytes, setUp, least, most int }{
		"plain":      {0, 0, 3_000, 4_000},
		"set-up":     {0, 10e6, 35_000, 250_000},
		"allocating": {1000, 0, 16_000, 21_000},
	} {
		calibration, err := Calibrate(t.Context(), scripted(t, fmt.Sprintf(script, c.bytes, min(c.bytes, 1), c.setUp)))
		if err != nil || calibration.Ops < c.least || calibration.Ops > c.most {
			t.Errorf("%s: %+v, %v", name, calibration, err)
		}
	}
}

// The script allocates once in an op, and in its later runs the runtime adds to that.
func TestAPaceLeavesOutTheRuntimesAllocations(t *testing.T) {
	const script = `n=1; [[ -e ran ]] && n=2; : >ran; printf 'BenchmarkA\t1\t9 ns/op\t%d B/op\t%d allocs/op\nPASS\n' $((8 * n)) $n`
	calibration, err := measureRun(t.Context(), scripted(t, script), 1)
	if err != nil || calibration.Bytes != 8 || calibration.Allocs != 1 {
		t.Errorf("%+v, %v", calibration, err)
	}
}

// The script's first run ends before its panic is printed, as a test binary's can.
func TestAPanicIsNotTakenForABenchmarkWithNoTime(t *testing.T) {
	const script = `[[ -e ran ]] && { echo 'panic: the cause'; exit 2; }; : >ran; printf 'BenchmarkA\t1\t0 B/op\nPASS\n'`
	suite := Suite{}
	err := suite.Add(t.Context(), scripted(t, script)[1].Binary, ".")
	if !strings.Contains(fmt.Sprint(err), "panic: the cause") {
		t.Errorf("%+v, %v", suite, err)
	}
}
