package judge

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/testenv"
)

var solution string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "solution")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	solution = filepath.Join(dir, "solution.exe")
	if output, err := exec.Command("go", "build", "-o", solution, "./testdata/solution").CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

func newJudge(format gridio.Format, mistake string) *Judge {
	return &Judge{Program: Program{solution, string(format), mistake}, Format: format, Timeout: time.Minute, LargeTimeout: time.Minute}
}

func TestMistakesAreFoundAndShrunk(t *testing.T) {
	for _, c := range []struct {
		format  gridio.Format
		mistake string
		fault   Fault
	}{
		{gridio.UVa, "runner wins ties", WrongAnswer},
		{gridio.UVa, "one fire", WrongAnswer},
		{gridio.UVa, "keeps the queue", WrongAnswer},
		{gridio.UVa, "needs a fire", Crash},
		{gridio.UVa, "hangs without a fire", TimeOut},
		{gridio.UVa, "floods", Flood},
		{gridio.UVa, "never reads", WrongAnswer},
		{gridio.Single, "must move first", WrongAnswer},
		{gridio.Single, "nearest exit only", WrongAnswer},
		{gridio.BAPC, "height first", ""},
		{gridio.CSES, "path backwards", WrongAnswer},
		{gridio.POJ, "any key opens", WrongAnswer},
		{gridio.POJ, "forgets doors", WrongAnswer},
	} {
		t.Run(c.mistake, func(t *testing.T) {
			t.Parallel()
			j := newJudge(c.format, c.mistake)
			if c.fault == TimeOut || c.fault == Flood {
				testenv.Long(t)
			}
			if c.fault == TimeOut {
				j.Timeout = 300 * time.Millisecond
			}
			failure, err := j.Test(t.Context())
			if err != nil || failure == nil || c.fault != "" && failure.Fault != c.fault {
				t.Fatalf("got %+v, %v", failure, err)
			}
			cells := 0
			for _, g := range failure.Cases {
				if cells += len(g.Cells()); !fair(c.format, g) {
					t.Error("the judge would not send this")
				}
			}
			if t.Logf("%s\n%s", failure.Reason, failure.Input); cells > 40 || c.mistake == "keeps the queue" && !failure.Minimal {
				t.Errorf("shrunk to %d cells; minimal: %v", cells, failure.Minimal)
			}
		})
	}
}

func TestAMistakeThatNeedsALargeCase(t *testing.T) {
	j := newJudge(gridio.Single, "16 bits")
	for f := range largest(j.Format) {
		if failure, _ := j.try(t.Context(), f, generous(j.Timeout)); failure != nil {
			return
		}
	}
	t.Error("no large case has an answer above 65,535")
}

func TestRightProgramsAreCleared(t *testing.T) {
	for _, format := range []gridio.Format{gridio.UVa, gridio.Single, gridio.BAPC, gridio.CSES, gridio.POJ} {
		t.Run(string(format), func(t *testing.T) {
			if format != gridio.POJ { // Fire's largest cases take seconds
				testenv.Long(t)
			}
			t.Parallel()
			if failure, err := newJudge(format, "").Test(t.Context()); failure != nil || err != nil {
				t.Errorf("got %+v, %v", failure, err)
			}
		})
	}
}

func TestEveryProgramGetsTheSameCasesInFewRuns(t *testing.T) {
	for format, want := range map[gridio.Format]struct{ cases, runs int }{gridio.UVa: {4200, 80}, gridio.POJ: {4200, 80}, gridio.Single: {150, 300}} {
		var inputs [2][]string
		cases := 0
		for program, j := range []*Judge{newJudge(format, ""), newJudge(format, "one fire")} {
			cases = 0
			for _, stage := range stages(j.Format) {
				for f := range stage.files {
					cases += len(f)
					inputs[program] = append(inputs[program], string(j.input(f)))
				}
			}
		}
		if !slices.Equal(inputs[0], inputs[1]) {
			t.Errorf("%s: two programs get different cases", format)
		}
		runs := len(inputs[0])
		if t.Log(format, cases, runs); cases < want.cases || runs > want.runs {
			t.Errorf("%s: %d cases in %d runs, want %+v", format, cases, runs, want)
		}
	}
}

func TestALargeFailureIsTriedSmallerFirst(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	failure, err := newJudge(gridio.UVa, "fails from 30 rows").Test(t.Context())
	if err != nil || failure == nil || len(failure.Cases[0].Cells()) != 30*4 {
		t.Fatalf("got %+v, %v", failure, err)
	}
	if first, _, _ := newJudge(gridio.UVa, "fails from 30 rows").firstFailure(t.Context(), stepsUp(gridio.UVa)); first.Cases[0].Rows() >= 60 {
		t.Errorf("shrinking started from %d rows", first.Cases[0].Rows())
	}
}

func TestLikelyCauses(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	for mistake, want := range map[string]string{"recurses": "recursion", "never reads": "freopen", "needs a fire": ""} {
		failure, err := newJudge(gridio.UVa, mistake).Test(t.Context())
		if err != nil || failure == nil || !strings.Contains(failure.LikelyCause, want) || want == "" && failure.LikelyCause != "" {
			t.Errorf("%s: got %+v, %v", mistake, failure, err)
		}
	}
}

func TestTheLimitIsOnCPUTime(t *testing.T) {
	t.Parallel()
	for mistake, want := range map[string]error{"is kept waiting": nil, "spins": errCPU, "sleeps": errWall} {
		allowed := limits{200 * time.Millisecond, 20 * time.Second}
		if want == errWall {
			allowed.wall = allowed.cpu
		}
		if o, err := newJudge(gridio.UVa, mistake).Program.run(t.Context(), []byte("0\n"), allowed); err != nil || o.stopped != want {
			t.Errorf("%s: stopped for %v, %v", mistake, o.stopped, err)
		}
	}
}

func TestAnEndlessLoopIsNoWaitWhereTheCPUTimeIsKnownLate(t *testing.T) {
	defer func(was func(int) time.Duration) { cpuTimeSoFar = was }(cpuTimeSoFar)
	cpuTimeSoFar = func(int) time.Duration { return 0 }
	o, err := newJudge(gridio.UVa, "spins").Program.run(t.Context(), []byte("0\n"), limits{20 * time.Millisecond, time.Second})
	if err != nil || o.stopped != errCPU {
		t.Errorf("stopped for %v, %v", o.stopped, err)
	}
}

func TestAProgramThatMustRunAloneIsCleared(t *testing.T) {
	t.Parallel()
	j := newJudge(gridio.POJ, "keeps a file")
	j.Program = append(j.Program, filepath.Join(t.TempDir(), "scratch"))
	if failure, err := j.Test(t.Context()); failure != nil || err != nil {
		t.Errorf("got %+v, %v", failure, err)
	}
}

func TestAnySafeCSESPathWillDo(t *testing.T) {
	g, _ := grid.NewFire(3, 4, []byte("####"+".J.."+"####"))
	for output, right := range map[string]bool{"YES 1 L": true, "YES\n2\nRR\n": true, "YES 2 L": false, "YES 1 R": false, "NO": false, "YES": false} {
		if _, reason := check(gridio.CSES, file{g}, []byte(output)); (reason == "") != right {
			t.Errorf("%q: %q", output, reason)
		}
	}
}

func TestChildrenAreStopped(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the test looks in /proc")
	}
	o, err := newJudge(gridio.UVa, "leaves a child").Program.run(t.Context(), nil, generous(time.Minute))
	if err != nil || len(o.stdout) == 0 {
		t.Fatal("no child, or", err)
	}
	// A child that has ended may linger as a zombie, which has no command line.
	for range 500 {
		if command, _ := os.ReadFile(fmt.Sprintf("/proc/%s/cmdline", strings.TrimSpace(string(o.stdout)))); len(command) == 0 {
			return
		}
		time.Sleep(10 * time.Millisecond)
	}
	t.Error("the child is still running")
}
