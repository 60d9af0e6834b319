package main

import (
	"fmt"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/solve"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) solveCommand() *cobra.Command {
	var o solveOptions
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Answer the cases in files or on standard input, as the judges do",
		Example: `  bfslab solve cases.txt
  bfslab gen --problem doors --size 19 | bfslab solve --route`,
	}
	o.addFlags(cmd.Flags())
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		return a.runSolve(o, paths)
	}
	return cmd
}

type solveOptions struct {
	format    formatFlag
	keyless   keyless
	impl      string
	withRoute bool
	json      bool
}

func (o *solveOptions) addFlags(flags *pflag.FlagSet) {
	o.format.forReading(flags)
	o.keyless.addFlag(flags)
	flags.StringVar(&o.impl, "impl", "auto", "the solver's `NAME`")
	flags.BoolVar(&o.withRoute, "route", false, "follow each answer with its route, or with why there is none")
	flags.BoolVar(&o.json, "json", false, "print one JSON object a case, with the route or the reason")
}

// printer returns what writes the answers to the cases of a file.
func (o solveOptions) printer(path string) solve.Printer {
	switch {
	case o.json:
		return solve.AsJSON(path)
	case o.withRoute:
		return solve.WithRoute
	}
	return solve.AsJudge
}

func (a *app) runSolve(o solveOptions, paths []string) error {
	solver, err := worker.LabSolver(o.impl)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	for _, path := range paths {
		job := solve.Job{NewSolver: func() answer.Solver { return solver.New() }, Print: o.printer(path)}
		if err := a.solveFile(o, job, path); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) solveFile(o solveOptions, job solve.Job, path string) error {
	input, err := a.open(path, o.format.Format)
	if err != nil {
		return err
	}
	defer input.close()
	job.Input = input.reader
	job.Options = input.options
	job.Admit = (&admission{name: input.options.Name, keyless: o.keyless, warn: a.warn}).admit
	return job.Run(a.stdout)
}

// keyless says what becomes of a door whose letter has no key.
type keyless string

const (
	keylessNotChosen keyless = ""
	keylessLocked    keyless = "locked"
	keylessOpen      keyless = "open"
)

func (k *keyless) addFlag(flags *pflag.FlagSet) {
	choiceVar(flags, k, "keyless", keylessNotChosen, "a door whose letter has no key anywhere (default: locked, with a warning)", keylessLocked, keylessOpen)
}

// An admission checks each case of one input.
type admission struct {
	name    string // of the input
	keyless keyless
	warn    func(string)
}

// admit refuses a map, and settles keyless doors.
func (ad *admission) admit(c *solve.Case) error {
	switch g := c.Grid.(type) {
	case *grid.Terrain:
		return fmt.Errorf("%s is a map, which has no start; place a case on it with bfslab gen --problem fire --map FILE", ad.name)
	case *grid.Doors:
		if ad.keyless == keylessOpen {
			c.Grid = g.WithKeylessOpen()
		}
		if doors := g.KeylessDoors(); ad.keyless == keylessNotChosen && doors != "" {
			ad.keyless = keylessLocked // one warning a file
			ad.warn(fmt.Sprintf("%s: case %d: door %c has no key anywhere, so it stays locked, as will any such door; "+
				"--keyless open opens them", ad.name, c.Number, doors[0]))
		}
	}
	return nil
}
