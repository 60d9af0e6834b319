package project

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/reference/effort"
)

// script runs a command line in the checkout, and returns its output and exit status.
func script(t *testing.T, line string) (output string, status int) {
	cmd := exec.Command("bash", "-c", line)
	cmd.Dir = root
	printed, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("there is no bash")
	}
	return string(printed), cmd.ProcessState.ExitCode()
}

func TestScriptsFindTheCheckoutWhateverCDPATHSays(t *testing.T) {
	decoy := t.TempDir()
	os.Mkdir(filepath.Join(decoy, "scripts"), 0o777)
	t.Setenv("CDPATH", decoy)
	if got, _ := script(t, "source scripts/lib.sh; ls go.mod"); got != "go.mod\n" {
		t.Errorf("got %q", got)
	}
}

func TestAMistakeCostsNoResults(t *testing.T) {
	out := filepath.Join(t.TempDir(), "bench.txt")
	t.Setenv("OUT", out)
	for line, want := range map[string]string{
		"ROUNDS=1O scripts/bench.sh":                         "ROUNDS must be",
		"ROUNDS=0 scripts/peers.sh":                          "ROUNDS must be",
		"ROUNDS=1 scripts/bench.sh Frie":                     "Frie",
		`source scripts/lib.sh; into "$OUT" die "it failed"`: "it failed",
	} {
		os.WriteFile(out, []byte("kept"), 0o666)
		output, status := script(t, line)
		if kept, _ := os.ReadFile(out); status != 2 || string(kept) != "kept" || !strings.Contains(output, want) {
			t.Errorf("%s: status %d, left %q, and printed\n%s", line, status, kept, output)
		}
	}
}

func TestBenchTakesBenchmarksThatAreNoLadder(t *testing.T) {
	effort.Long(t)
	t.Setenv("OUT", filepath.Join(t.TempDir(), "bench.txt"))
	if output, status := script(t, "ROUNDS=1 BENCHTIME=1x scripts/bench.sh BenchmarkWorst"); status != 0 {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestASecondRunKeepsTheFirst(t *testing.T) {
	effort.Long(t)
	t.Setenv("OUT", filepath.Join(t.TempDir(), "bench.txt"))
	const run = "ROUNDS=1 BENCHTIME=1x scripts/bench.sh"
	output, status := script(t, run+" >/dev/null && "+run)
	for _, want := range []string{"vs base", "allocs/op", "peak-B", "bitset's point is its memory"} {
		if status != 0 || !strings.Contains(output, want) {
			t.Fatalf("status %d, and no %q in\n%s", status, want, output)
		}
	}
	for line := range strings.Lines(output) {
		if strings.Contains(line, "│") && len([]rune(line)) > 121 {
			t.Errorf("too wide: %s", line)
		}
	}
	compare := regexp.MustCompile(`go tool benchstat \S*bench-1.txt \S*bench.txt`).FindString(output)
	if compared, _ := script(t, compare); !strings.Contains(compared, "vs base") {
		t.Errorf("%q gives\n%s", compare, compared)
	}
}
