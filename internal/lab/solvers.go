package lab

import (
	"context"
	"errors"
	"maps"
	"os/exec"
	"slices"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/lists"
)

// Options say what is to be measured.
type Options struct {
	Sides  build.Sides
	Impls  []string // names of the lab's solvers, client.All, or folders of users' packages
	Specs  []workload.Spec
	Seed   uint64 // of the Specs, for the settings
	Layout int    // of the first workers
	// Note is told which code is measured, where there is only one side.
	Note func(string)
}

// Solvers are some solvers that are ready to be measured on some workloads, on one side or on two.
type Solvers struct {
	// Settings describe each side's results.
	Settings oldnew.Pair[settings.Values]

	specs    []workload.Spec
	builders oldnew.Pair[*builder]       // Old is nil where nothing is compared
	programs oldnew.Pair[client.Program] // likewise, Old then has no solvers
}

// Prepare makes each side's worker, and refuses a solver's name that no worker offers.
// It drops the workloads that none of the solvers can solve.
func Prepare(ctx context.Context, options Options) (*Solvers, error) {
	builders, err := newBuilders(ctx, options.Sides, options.Impls)
	if err != nil {
		return nil, err
	}
	s := &Solvers{builders: builders}
	if err := s.makeWorkers(ctx, options); err != nil {
		return nil, err
	}
	if err := s.programs.New.CheckNames(builders.New.names, s.programs.Old); err != nil {
		return nil, err
	}
	s.specs = lists.Filter(options.Specs, s.canSolve)
	if len(s.specs) == 0 {
		return nil, errors.New("no Solver that was given has the method for that problem")
	}
	s.describe(s.Settings.New, s.programs.New, options.Seed)
	if options.Sides.Compares() {
		s.describe(s.Settings.Old, s.programs.Old, options.Seed)
	}
	return s, nil
}

// Table returns the table of solvers: in a checkout of the lab that checkout's, and elsewhere this program's.
func Table(ctx context.Context, sides build.Sides) ([]impls.Info, error) {
	if !needsBuilding(Options{Sides: sides}) {
		return impls.List(), nil
	}
	b := &builder{tree: sides.New, names: []string{client.All}}
	program, err := b.program(ctx, build.DefaultLayout)
	if err != nil {
		return nil, err
	}
	return program.Table(), nil
}

// makeWorkers sets the programs and their Settings.
func (s *Solvers) makeWorkers(ctx context.Context, options Options) (err error) {
	tree := options.Sides.New
	if !needsBuilding(options) {
		options.Note("measuring the solvers that this bfslab was built with")
		s.programs.New, s.Settings.New, err = thisProgram(ctx, s.builders.New.names, tree.Scratch)
		return err
	}
	if !options.Sides.Compares() {
		options.Note("measuring the working tree in " + tree.Dir)
	}
	s.programs, err = build.OnEachSide(s.builders, func(b *builder) (client.Program, error) { return b.program(ctx, options.Layout) })
	if err != nil {
		return err
	}
	s.Settings = oldnew.Map(options.Sides.Settings(), maps.Clone)
	return nil
}

// needsBuilding is true for a comparison, for a user's package, and in a checkout of the lab if there is a go tool.
func needsBuilding(options Options) bool {
	if options.Sides.Compares() || slices.ContainsFunc(options.Impls, isPackage) {
		return true
	}
	_, err := exec.LookPath("go")
	return err == nil && checkoutOf(options.Sides.New.Dir) != ""
}

func (s *Solvers) canSolve(spec workload.Spec) bool {
	return s.programs.Old.Solvers(spec.Problem) != nil || s.programs.New.Solvers(spec.Problem) != nil
}

// describe adds to a side's settings what solvers' results also depend on.
func (s *Solvers) describe(values settings.Values, program client.Program, seed uint64) {
	parents := program.Parents().Setting(program.Chosen())
	values.AddWorkloads(program.Kernel(), seed, workload.Checksums(s.specs), parents)
}

// Ladder arranges the new side's results, by the parents in the measured code.
func (s *Solvers) Ladder(file *benchfile.File) ladder.Selection {
	r := ladder.New(file)
	r.Parents = s.programs.New.Parents()
	return r
}

// Jobs are all that is to be measured on one workload: a job for each solver, on each side.
type Jobs struct {
	Workload *workload.Workload
	oldnew.Pair[[]*client.Job]
}

// matched pairs the jobs of the same solver. A solver that only one side has is paired with nil.
func (j Jobs) matched() []oldnew.Pair[*client.Job] {
	identify := func(job *client.Job) (name, pkg string) { return job.Solver, "" }
	return oldnew.Match(j.Old, j.New, identify)
}

// EachWorkload loads one workload at a time, and calls use with its jobs. It stops at the first error.
func (s *Solvers) EachWorkload(ctx context.Context, use func(Jobs) error) error {
	for _, spec := range s.specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return err
		}
		jobs := Jobs{Workload: w}
		jobs.Old = s.programs.Old.Jobs(w)
		jobs.New = s.programs.New.Jobs(w)
		if err := use(jobs); err != nil {
			return err
		}
	}
	return nil
}
