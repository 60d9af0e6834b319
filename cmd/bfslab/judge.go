package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/judge"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/bfslab/bfslab/internal/solve"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) judgeCommand() *cobra.Command {
	var o judgeOptions
	cmd := &cobra.Command{
		Use:   "judge --problem fire|doors -- PROGRAM [ARG...]",
		Short: "Test a solution in any language, and find a small case that breaks it",
		Long: `Test a solution through its standard input and output, within the limits of the
format's judge. On a wrong answer, a crash or a time-out, shrink the input, show
it, and exit with status 1.

The program is run directly, with no shell. This is no sandbox: it can do
whatever you can, so judge only programs that you trust.`,
		Example: `  bfslab judge --problem fire -- ./a.out
  bfslab judge --problem fire --format cses --save case.txt -- python3 monsters.py`,
	}
	o.addFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, program []string) error {
		if err := o.check(program); err != nil {
			return err
		}
		o.largeTimeout = o.timeout
		if !cmd.Flags().Changed("timeout") {
			o.largeTimeout *= 2
		}
		return a.runJudge(cmd.Context(), o, program)
	}
	return cmd
}

type judgeOptions struct {
	problem               grid.Problem
	format                formatFlag
	save                  string
	timeout, largeTimeout time.Duration
	race                  bool
}

func (o *judgeOptions) addFlags(flags *pflag.FlagSet) {
	flags.SetInterspersed(false) // what follows the program's name is the program's arguments
	problemVar(flags, &o.problem)
	o.format.forWriting(flags)
	outputVar(flags, &o.save, "save", "", "write the failing input to `FILE`")
	flags.DurationVar(&o.timeout, "timeout", 3*time.Second,
		"the CPU time `D` allowed for one run; unless this is given, the largest cases get twice as long")
	flags.BoolVar(&o.race, "time", false, "then time the program beside bfslab solve, on the large cases")
}

func (o judgeOptions) check(program []string) error {
	if len(program) == 0 {
		return errors.New("judge needs a program: bfslab judge --problem fire -- ./a.out")
	}
	if o.timeout <= 0 {
		return errors.New("--timeout must be more than 0")
	}
	return nil
}

func (a *app) runJudge(ctx context.Context, o judgeOptions, program []string) error {
	format, err := o.format.forProblem(o.problem)
	if err != nil {
		return err
	}
	// The failing input must not replace the program, or a file that it is given.
	executable, _ := exec.LookPath(program[0])
	if err := a.checkOutput(o.save, gridFile(format), append([]string{executable}, program...)...); err != nil {
		return err
	}

	defer a.delayExit()()
	j := &judge.Judge{Program: program, Format: format, Timeout: o.timeout, LargeTimeout: o.largeTimeout}
	j.Passed = func(stage string, cases int) error {
		return a.print(fmt.Sprintf("passed %s: %d cases\n", stage, cases))
	}
	failure, err := j.Test(ctx)
	switch {
	case errors.Is(err, syscall.EPIPE):
		return exitStatus(statusBrokenPipe)
	case err != nil:
		return err
	case failure != nil:
		return a.showFailure(failure, format, o.save)
	}
	if err := a.print("OK: no fault found.\n"); err != nil {
		return err
	}
	if o.race {
		return a.showRace(ctx, j)
	}
	return nil
}

func (a *app) showFailure(f *judge.Failure, format gridio.Format, save string) error {
	report := a.describeFailure(f, format)
	var saveErr error
	if save != "" {
		saveErr = a.save(save, f.Input)
	}
	if save != "" && saveErr == nil {
		report += fmt.Sprintf("The input is saved in %s\n", text.Escape(save))
	}
	printErr := a.print(report)
	return firstFailure(saveErr, printErr, exitStatus(statusFinding))
}

func (a *app) describeFailure(f *judge.Failure, format gridio.Format) string {
	var out strings.Builder
	fmt.Fprintf(&out, "FAILED, %s on case %d of %d: %s\n\n", f.Fault, f.Index+1, len(f.Cases), text.Escape(f.Reason))
	if f.LikelyCause != "" {
		fmt.Fprintf(&out, "Likely cause: %s\n\n", f.LikelyCause)
	}
	title := "Input, shrunk to a minimum"
	if !f.Minimal {
		title = "Input, shrunk as far as time allowed"
	}
	if len(f.Input) <= 2000 {
		fmt.Fprintf(&out, "%s:\n%s\n", title, f.Input)
	} else {
		fmt.Fprintf(&out, "%s: %s, too long to show; --save FILE writes it.\n\n", title, text.Amount(float64(len(f.Input)), "B"))
	}

	var expected []byte
	for _, g := range f.Cases {
		expected = solve.AsJudge(expected, solve.Case{Grid: g, Format: format}, answer.Right(g))
	}
	out.WriteString(sideBySide(excerpt(expected), excerpt(f.Stdout)))
	if len(f.Stderr) > 0 {
		fmt.Fprintf(&out, "\nIts standard error:\n%s\n", text.EscapeLines(strings.TrimSpace(string(f.Stderr))))
	}
	fmt.Fprintf(&out, "\n%s", a.drawText(f.Cases[f.Index]))
	if steps, _ := solve.Explain(f.Cases[f.Index]); steps != "" {
		fmt.Fprintf(&out, "A right route: %s\n", clip(steps, 200))
	}
	return out.String()
}

func clip(s string, most int) string {
	if len(s) > most {
		return s[:most] + "..."
	}
	return s
}

// excerpt returns the first lines of output, made short.
func excerpt(output []byte) (lines []string) {
	for line := range strings.Lines(string(output)) {
		if len(lines) == 12 {
			return append(lines, "...")
		}
		lines = append(lines, clip(strings.TrimSpace(line), 36))
	}
	if lines == nil {
		return []string{"(nothing)"}
	}
	return lines
}

func sideBySide(expected, got []string) string {
	table := text.Table{Headings: []string{"expected", "got"}}
	for column, lines := range [][]string{expected, got} {
		for i, line := range lines {
			if i == len(table.Rows) {
				table.Add("", "")
			}
			table.Rows[i][column] = line
		}
	}
	return table.String()
}

func (a *app) showRace(ctx context.Context, j *judge.Judge) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	timings, err := j.Race(ctx, judge.Program{self, "solve", "--format", string(j.Format)})
	if err != nil {
		return err
	}
	table := text.Table{Headings: []string{"", "time", "peak memory"}}
	for i, name := range []string{"your program", "bfslab solve"} {
		peak := text.Amount(float64(timings[i].Peak), "B")
		if timings[i].Peak == 0 {
			peak = "not reported"
		} else if timings[i].AtMost {
			peak = "at most " + peak
		}
		table.Add(name, text.Amount(timings[i].Median(), "sec"), peak)
	}
	ratio := stats.PairedRatio(timings[0].Seconds, timings[1].Seconds, 1)
	return a.print(fmt.Sprintf("\nWhole-process time on the large cases, "+
		"median of %d interleaved rounds:\n%sYour program takes %s× the time of bfslab solve.\n",
		ratio.Pairs, table, text.Number(ratio.Estimate)))
}
