package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	settings "github.com/bfslab/bfslab/internal/measure/setting"
	paired "github.com/bfslab/bfslab/internal/measure/timing"
	"github.com/bfslab/bfslab/internal/measure/worker"
	measure "github.com/bfslab/bfslab/internal/workload"
)

// asWorker is the one argument with which bfslab is a worker for its own solvers.
const asWorker = "--serve-as-worker"

// A venue is where the chosen solvers run: in this process, or all in workers if
// one of them is a user's package.
type venue struct {
	paired.Venue
	setting settings.Setting
	specs   []measure.Spec // those that some solver can solve
	scratch string
	chosen  []string
}

// withSource gives use the working tree as a source of workers, and then removes all that they needed.
func (a *app) withSource(use func(*worker.Source) error) error {
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	return a.tidily(func() error {
		scratch, err := os.MkdirTemp("", "bfslab-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		if scratch, err = filepath.Abs(scratch); err != nil {
			return err
		}
		return use(&worker.Source{Name: "the working tree", Dir: dir, Commit: cmp.Or(settings.CheckedOut(), "unknown"), Scratch: scratch})
	})
}

// withVenue calls use, which must return soon after ctx ends.
func (a *app) withVenue(ctx context.Context, w *workloadFlags, specs []measure.Spec, use func(*venue) error) error {
	chosen := w.chosen()
	contestants, err := measure.Contestants(slices.DeleteFunc(slices.Clone(chosen), func(impl string) bool { return impl == all || worker.IsPackage(impl) }))
	if err != nil {
		return fmt.Errorf("%w; a package of your own is given as ./DIR", err)
	} else if slices.Contains(chosen, all) {
		contestants = measure.Ladder()
	}
	return a.withSource(func(tree *worker.Source) error {
		v := &venue{paired.Here{Contestants: contestants, Now: time.Now}, settings.OwnSetting(w.seed), specs, tree.Scratch, chosen}
		if !slices.ContainsFunc(chosen, worker.IsPackage) {
			v.setting["inputs"] = settings.Inputs(specs)
			return use(v)
		} else if err := tree.Choose(ctx, chosen); err != nil {
			return err
		}
		built, err := tree.Open(ctx, 0)
		if err != nil {
			return err
		} else if v.setting, err = tree.Setting(built.Program, w.seed); err != nil {
			return err
		}
		v.setting["inputs"] = settings.Inputs(specs)
		v.Venue, v.specs = built, slices.DeleteFunc(specs, func(spec measure.Spec) bool { return !built.Suits(spec.Problem) })
		if len(v.specs) == 0 {
			return fmt.Errorf("no Solver that was given has the method for that problem")
		}
		return use(v)
	})
}

// inWorkers needs no Go for the lab's solvers: this program is their worker.
func (v *venue) inWorkers(ctx context.Context) (worker.Venue, error) {
	if built, ok := v.Venue.(worker.Venue); ok {
		return built, nil
	}
	self, err := os.Executable()
	if err != nil {
		return worker.Venue{}, err
	}
	return worker.Program{Name: "the worker", Command: []string{self, asWorker}}.Open(ctx, v.chosen)
}
