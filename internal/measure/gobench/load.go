package gobench

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/workload"
)

// makerVariable is set for a copy of this process that only makes its first workload.
const makerVariable = "BFSLAB_MAKE_WORKLOAD"

// A sentCase is a grid and its answer, on the way from that copy.
type sentCase struct {
	Rows, Cols int
	Cells      []byte
	Want       answer.Answer
}

var loaded *workload.Workload // only one is in memory at a time

// Load begins a benchmark, and returns its workload. Profiles leave out the making of that.
func Load(b *testing.B, spec workload.Spec) *workload.Workload {
	Begin(b)
	if loaded == nil || loaded.String() != spec.String() {
		rate := runtime.MemProfileRate
		loaded, runtime.MemProfileRate = nil, 0
		w, err := load(b.Name(), spec)
		if err != nil {
			b.Fatal(err)
		}
		runtime.GC() // of what making the grids left
		loaded, runtime.MemProfileRate = w, rate
	}
	return loaded
}

// load makes a benchmark's workload. A CPU profile covers the whole process, so
// under one a copy of the process runs the benchmark as far as here, and makes it.
func load(benchmark string, spec workload.Spec) (*workload.Workload, error) {
	if flagValue("cpuprofile") != "" {
		return receive(benchmark, spec)
	}
	w, err := spec.Load(context.Background())
	if err == nil && os.Getenv(makerVariable) != "" {
		send(w)
	}
	return w, err
}

// send ends the copy with the workload, after a line that sets it apart from whatever was printed before.
func send(w *workload.Workload) {
	var cases []sentCase
	for i, g := range w.Grids {
		cases = append(cases, sentCase{g.Rows(), g.Cols(), g.Cells(), w.Want[i]})
	}
	fmt.Println(makerVariable)
	gob.NewEncoder(os.Stdout).Encode(cases) // the receiver finds any error
	os.Exit(0)
}

func receive(benchmark string, spec workload.Spec) (*workload.Workload, error) {
	self, _ := os.Executable() // without it, the command fails
	cmd := exec.Command(self, "-test.run=^$", "-test.bench=^"+strings.ReplaceAll(regexp.QuoteMeta(benchmark), "/", "$/^")+"$")
	cmd.Env, cmd.Stderr = append(os.Environ(), makerVariable+"=1"), os.Stderr
	output, err := cmd.Output()
	printed, sent, _ := bytes.Cut(output, []byte(makerVariable+"\n"))
	var cases []sentCase
	err = cmp.Or(err, gob.NewDecoder(bytes.NewReader(sent)).Decode(&cases))
	if err != nil {
		return nil, fmt.Errorf("making the grids: %w\n%s", err, printed)
	}
	w := &workload.Workload{Spec: spec}
	for _, c := range cases {
		w.Grids, w.Want = append(w.Grids, sample.Make(spec.Problem, c.Rows, c.Cols, c.Cells)), append(w.Want, c.Want)
		w.Cells += len(c.Cells)
	}
	return w, nil
}
