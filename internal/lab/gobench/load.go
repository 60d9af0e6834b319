package gobench

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

var loaded *workload.Workload // only one workload is in memory at a time

// Load begins a benchmark, and returns its workload.Standard. Profiles leave out the making of that.
func Load(b *testing.B, problem grid.Problem, family string, side int) *workload.Workload {
	Begin(b)
	spec := workload.Standard(problem, family, side)
	if loaded != nil && loaded.Name == spec.Name {
		return loaded
	}
	defer PauseMemoryProfile()()
	loaded = nil
	var err error
	if flagValue("cpuprofile") != "" {
		loaded, err = loadInChild(spec)
	} else {
		loaded, err = spec.Load(context.Background())
	}
	if err != nil {
		loaded = nil
		b.Fatal(err)
	}
	runtime.GC() // of what making the grids left
	return loaded
}

// PauseMemoryProfile keeps what the harness allocates out of a memory profile, until resume is called.
func PauseMemoryProfile() (resume func()) {
	rate := runtime.MemProfileRate
	runtime.MemProfileRate = 0
	return func() { runtime.MemProfileRate = rate }
}

// A CPU profile covers the whole process, so while one is taken a copy of the process makes
// the grids. This variable tells the copy their problem, family and side. The copy sends
// them and exits before main, so none of the user's tests, flags or set-up matter to it.
const childEnv = "BFSLAB_MAKE_WORKLOAD"

// startOfGrids sets the grids apart from whatever another package's init has printed.
const startOfGrids = childEnv + "\n"

func init() {
	request := os.Getenv(childEnv)
	if request == "" {
		return
	}
	if err := sendWorkload(request); err != nil {
		log.Fatal(err)
	}
	os.Exit(0)
}

func sendWorkload(request string) error {
	var problem grid.Problem
	var family string
	var side int
	if _, err := fmt.Sscan(request, &problem, &family, &side); err != nil {
		return fmt.Errorf("%s: %w", childEnv, err)
	}
	w, err := workload.Standard(problem, family, side).Load(context.Background())
	if err != nil {
		return err
	}
	fmt.Print(startOfGrids)
	return gob.NewEncoder(os.Stdout).Encode(client.GridsOf(w))
}

func loadInChild(spec workload.Spec) (*workload.Workload, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	cmd.Env = append(os.Environ(), fmt.Sprintf("%s=%s %s %d", childEnv, spec.Problem, spec.Family, spec.Size.Rows))
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("making the grids: %w", err)
	}
	_, sent, _ := bytes.Cut(output, []byte(startOfGrids))
	var grids []worker.Grid
	if err := gob.NewDecoder(bytes.NewReader(sent)).Decode(&grids); err != nil {
		return nil, fmt.Errorf("receiving the grids: %w", err)
	}
	w := &workload.Workload{Spec: spec}
	for _, g := range grids {
		w.Grids = append(w.Grids, sample.Make(g.Problem, g.Rows, g.Cols, g.Cells))
		w.Want = append(w.Want, client.DecodeAnswer(g.Problem, g.Want))
		w.Cells += len(g.Cells)
	}
	return w, nil
}
