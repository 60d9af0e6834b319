package worker

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	measure "github.com/bfslab/bfslab/internal/workload"
)

// passTimes has, by benchmark's name, the time that each vetted solver took for
// one pass. All the programs of a Source share it. A nil one is empty.
type passTimes struct {
	lock  sync.Mutex
	times map[string]time.Duration
}

func (p *passTimes) get(name string) time.Duration {
	if p == nil {
		return 0
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.times[name]
}

func (p *passTimes) set(name string, pass time.Duration) {
	p.lock.Lock()
	defer p.lock.Unlock()
	p.times[name] = max(pass, 1)
}

// Vet tries on w each solver that was built from source and has not been tried on it yet.
func (v Venue) Vet(ctx context.Context, w *measure.Workload) error {
	for _, solver := range v.Solvers(w.Problem) {
		if v.Program.passes == nil || v.Program.passes.get(w.Name(solver)) > 0 {
			continue
		}
		process, err := v.Program.Start(ctx)
		if err != nil {
			return err
		}
		process.workload = w
		pass, err := w.Vet(solver, process.Do)
		process.Close()
		if err != nil {
			return v.named(err)
		}
		v.Program.passes.set(w.Name(solver), pass)
	}
	return nil
}

// named adds the program's name to an error that lacks it.
func (v Venue) named(err error) error {
	if strings.HasPrefix(err.Error(), v.Program.Name) {
		return err
	}
	return fmt.Errorf("%s: %w", v.Program.Name, err)
}
