package gobench

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/workload"
)

// saveTo names the file for which a copy of this process makes its first workload.
const saveTo = "BFSLAB_SAVE_WORKLOAD"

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
	if path := os.Getenv(saveTo); path != "" {
		w, err := spec.Load(context.Background())
		if err == nil {
			err = w.Save(path)
		}
		if err != nil {
			return nil, err
		}
		os.Exit(0)
	}
	if flagValue("cpuprofile") == "" {
		return spec.Load(context.Background())
	}
	dir, err := os.MkdirTemp("", "bfslab")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, "workload")
	cmd := exec.Command(self, "-test.run=^$", "-test.bench=^"+strings.ReplaceAll(regexp.QuoteMeta(benchmark), "/", "$/^")+"$")
	cmd.Env = append(os.Environ(), saveTo+"="+path)
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("making the grids: %w\n%s", err, output)
	}
	return spec.LoadSaved(path)
}
