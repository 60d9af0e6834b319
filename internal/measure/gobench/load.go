package gobench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/workload"
)

// generatorEnv is set for a copy of this process that only makes its first workload.
const generatorEnv = "BFSLAB_MAKE_WORKLOAD"

var stdout = os.Stdout // as it is before a benchmark can silence it

var loaded *workload.Workload // only one workload is in memory at a time

// Load begins a benchmark, and returns its workload. Profiles leave out the making of that.
func Load(b *testing.B, spec workload.Spec) *workload.Workload {
	Begin(b)
	if loaded == nil || loaded.String() != spec.String() {
		defer pauseMemoryProfile()()
		loaded = nil
		w, err := load(b.Name(), spec)
		if err != nil {
			b.Fatal(err)
		}
		runtime.GC() // of what making the grids left
		loaded = w
	}
	return loaded
}

// pauseMemoryProfile keeps what the harness allocates out of a memory profile, until resume is called.
func pauseMemoryProfile() (resume func()) {
	rate := runtime.MemProfileRate
	runtime.MemProfileRate = 0
	return func() { runtime.MemProfileRate = rate }
}

// load makes a benchmark's workload. A CPU profile covers the whole process, so
// while it is being taken a copy of the process runs the benchmark as far as here, and makes the workload.
func load(benchmark string, spec workload.Spec) (*workload.Workload, error) {
	isGenerator := os.Getenv(generatorEnv) != ""
	if flagValue("cpuprofile") != "" && !isGenerator {
		return receive(benchmark, spec)
	}
	w, err := spec.Load(context.Background())
	if err == nil && isGenerator {
		fmt.Fprintln(stdout, generatorEnv)               // sets the grids apart from whatever was printed before
		gob.NewEncoder(stdout).Encode(worker.GridsOf(w)) // the receiver finds any error
		os.Exit(0)
	}
	return w, err
}

func receive(benchmark string, spec workload.Spec) (*workload.Workload, error) {
	self, _ := os.Executable() // without it, the command fails
	cmd := exec.Command(self, "-test.run=^$", "-test.bench="+workload.Pattern(benchmark))
	cmd.Env, cmd.Stderr = append(os.Environ(), generatorEnv+"=1"), os.Stderr
	output, err := cmd.Output()
	printed, sent, _ := bytes.Cut(output, []byte(generatorEnv+"\n"))
	var grids []runner.Grid
	err = cmp.Or(err, gob.NewDecoder(bytes.NewReader(sent)).Decode(&grids))
	if err != nil {
		return nil, fmt.Errorf("making the grids: %w\n%s", err, printed)
	}
	w := &workload.Workload{Spec: spec}
	for _, g := range grids {
		w.Grids = append(w.Grids, sample.Make(g.Problem, g.Rows, g.Cols, g.Cells))
		w.Want = append(w.Want, worker.DecodeAnswer(g.Problem, g.Want))
		w.Cells += len(g.Cells)
	}
	return w, nil
}
