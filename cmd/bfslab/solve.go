package main

import (
	"fmt"
	"io"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/solve"
	"github.com/spf13/cobra"
)

func (a *app) solve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Answer the cases in files or on standard input, as the judges do",
		Example: `  bfslab solve cases.txt
  bfslab gen --problem doors --size 19 | bfslab solve --route`,
	}
	var format formatFlag
	format.forReading(cmd)
	keyless := keylessFlag(cmd)
	impl := cmd.Flags().String("impl", "auto", "the solver's `NAME`")
	withRoute := cmd.Flags().Bool("route", false, "follow each answer with its route, or with why there is none")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object a case, with the route or the reason")

	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		chosen, err := worker.LabSolver(*impl)
		if err != nil {
			return err
		}
		if len(paths) == 0 {
			paths = []string{"-"}
		}
		for _, path := range paths {
			print := solve.AsJudge
			if *asJSON {
				print = solve.AsJSON(path)
			} else if *withRoute {
				print = solve.WithRoute
			}
			newAnswerer := func() solve.Answerer {
				solver := chosen.New()
				return func(text []byte, c solve.Case) []byte { return print(text, c, answer.From(solver, c.Grid)) }
			}
			err := a.withInput(path, format.Format, func(input io.Reader, options gridio.Options) error {
				return solve.Job{Input: input, Options: options, Admit: a.admit(options.Name, *keyless), NewAnswerer: newAnswerer}.Run(a.stdout)
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

// keylessFlag adds --keyless. It is empty where the user has not chosen.
func keylessFlag(cmd *cobra.Command) *string {
	return choiceFlag(cmd, "keyless", "", "a door whose letter has no key anywhere (default: locked, with a warning)", "locked", "open")
}

// admit returns the check on each case of the named input: it refuses a map,
// and settles keyless doors.
func (a *app) admit(name, keyless string) func(*solve.Case) error {
	return func(c *solve.Case) error {
		switch g := c.Grid.(type) {
		case *grid.Terrain:
			return fmt.Errorf("%s is a map, which has no start; place a case on it with bfslab gen --problem fire --map FILE", name)
		case *grid.Doors:
			if keyless == "open" {
				c.Grid = g.WithKeylessOpen()
			} else if doors := g.KeylessDoors(); keyless == "" && doors != "" {
				keyless = "locked" // one warning a file
				a.warn(fmt.Sprintf("%s: case %d: door %c has no key anywhere, so it stays locked, as will any such door; "+
					"--keyless open opens them", name, c.Number, doors[0]))
			}
		}
		return nil
	}
}
