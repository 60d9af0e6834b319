package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"

	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/abtest/gate"
	"github.com/bfslab/bfslab/internal/abtest/sampling"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/worker/extras"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
)

// asWorker is the one argument with which bfslab is a worker for its own solvers.
const asWorker = "--serve-as-worker"

func serve() {
	r := worker.New(worker.LabSolvers()...)
	r.Kernel, r.Profiler = extras.Kernel(), extras.StartProfile
	r.Serve()
}

// solvers is the usual target: the lab's solvers, or a user's, on some workloads.
type solvers struct{ *measurement }

// prepareWorkers builds each side's worker: for a comparison, a user's package, or in a
// checkout of the lab. Otherwise the worker is this program, which needs no Go.
func (m solvers) prepareWorkers(ctx context.Context) (err error) {
	tree, isComparison := m.trees.New, m.trees.Old != nil
	goTool, _ := exec.LookPath("go")
	buildsWorker := slices.ContainsFunc(m.solverNames(), build.IsPackage) || build.Checkout(tree.Dir) != "" && goTool != ""
	if !isComparison && !buildsWorker {
		m.note("measuring the solvers that this bfslab was built with")
		self, _ := os.Executable() // without it, the settings cannot be read
		m.programs.New = client.Program{Name: "the worker", Command: []string{self, asWorker}, Scratch: tree.Scratch}
		tree.Settings, err = settings.Of(self, settings.Commit(), nil)
		return cmp.Or(err, m.programs.New.FindSolvers(ctx, tree.Solvers))
	}
	if !isComparison {
		m.note("measuring the working tree in " + tree.Dir)
	}
	m.programs, err = m.trees.Workers(ctx, m.layout)
	return err
}

// prepare builds the workers, and refuses a solver's name that no worker offers. It drops the workloads that none of the solvers can solve.
func (m solvers) prepare(ctx context.Context) error {
	if err := m.prepareWorkers(ctx); err != nil {
		return err
	}
	if err := m.programs.New.CheckNames(m.trees.New.Solvers, m.programs.Old); err != nil {
		return err
	}
	m.specs = slices.DeleteFunc(m.specs, func(spec workload.Spec) bool {
		return m.programs.Old.Solvers(spec.Problem) == nil && m.programs.New.Solvers(spec.Problem) == nil
	})
	if len(m.specs) == 0 {
		return errors.New("no Solver that was given has the method for that problem")
	}
	describe := func(tree *build.Tree, program client.Program) {
		tree.Settings.AddWorkloads(program.Kernel(), m.seed, workload.Checksums(m.specs), program.Parents())
	}
	describe(m.trees.New, m.programs.New)
	if m.trees.Old != nil {
		describe(m.trees.Old, m.programs.Old)
	}
	return nil
}

// ladderOf arranges results that have just been measured, by the parents in the measured code.
func (m *measurement) ladderOf(file *benchfile.File) ladder.Selection {
	r := ladder.New(file)
	r.Parents.Apply(m.programs.New.Parents())
	return r
}

func (m solvers) time(ctx context.Context, versus *sampling.Versus) (*gate.Outcome, error) {
	var matched []benchfile.Pair[*client.Job]
	err := m.eachWorkload(ctx, func(_ *workload.Workload, jobs benchfile.Pair[[]*client.Job]) error {
		matched = append(matched, matchJobs(jobs)...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	workers := benchfile.Pair[sampling.Linker]{Old: m.trees.Old.LinkWorker, New: m.trees.New.LinkWorker}
	return versus.Solvers(ctx, workers, matchedOnly(matched, &m.remarks))
}

func matchJobs(jobs benchfile.Pair[[]*client.Job]) []benchfile.Pair[*client.Job] {
	return benchfile.Match(jobs.Old, jobs.New, func(job *client.Job) (name, pkg string) { return job.Solver, "" })
}

func (m solvers) eachToCount(ctx context.Context, count func(countBatch) error) error {
	return m.eachWorkload(ctx, func(w *workload.Workload, jobs benchfile.Pair[[]*client.Job]) error {
		subjects, err := counts.SolverSubjects(ctx, matchJobs(jobs))
		if err != nil {
			return err
		}
		tables := func(file *benchfile.File) string { return text.Counts(w, m.ladderOf(file)) }
		return count(countBatch{w.Name.String(), subjects, tables})
	})
}

func (m solvers) countNotes([]counts.Sides) string {
	if m.trees.Old != nil {
		return ""
	}
	return text.PeakHeapNote
}

// eachWorkload loads one workload at a time, and gives use each side's jobs on it.
func (m *measurement) eachWorkload(ctx context.Context, use func(*workload.Workload, benchfile.Pair[[]*client.Job]) error) error {
	for _, spec := range m.specs {
		w, err := spec.Load(ctx)
		if err != nil {
			return err
		}
		jobs := benchfile.MapPair(m.programs, func(program client.Program) (jobs []*client.Job) {
			for _, solver := range program.Solvers(w.Problem) {
				jobs = append(jobs, &client.Job{Program: program, Workload: w, Solver: solver})
			}
			return jobs
		})
		if err := use(w, jobs); err != nil {
			return err
		}
	}
	return nil
}
