// Bfslab solves, generates, draws and benchmarks grids of the Fire and Doors
// problems, and tests other people's solutions. Run "bfslab help" for the commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"
)

// The exit statuses.
const (
	statusFine        = 0
	statusFinding     = 1
	statusBadInput    = 2
	statusInterrupted = 130
	statusBrokenPipe  = 141 // as a shell reports a closed pipe
)

// exitStatus is an error that has been shown already, and is only an exit status.
type exitStatus int

func (r exitStatus) Error() string { return fmt.Sprint("exit status ", int(r)) }

// app is what every command is given.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	exitMu         sync.Mutex // held while the program must not end; see interruptible
	holdsExitMu    bool       // the command holds exitMu
}

func main() {
	if len(os.Args) == 2 && os.Args[1] == asWorker {
		serve()
		return
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run runs the command line and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	return a.interruptible(func(ctx context.Context) int {
		var help strings.Builder // cobra would not report a failed write
		root := a.root(args)
		root.SetArgs(args)
		root.SetOut(&help)
		err := root.ExecuteContext(ctx)
		if err == nil && help.Len() > 0 {
			err = a.print(help.String())
		}
		return a.status(err)
	})
}

func (a *app) status(err error) int {
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	switch {
	case err == nil || errors.Is(err, syscall.EPIPE):
		return statusFine
	case errors.Is(err, context.Canceled):
		return statusInterrupted
	}
	escape := text.Escape
	if _, quotes := errors.AsType[*child.ToolError](err); quotes {
		escape = text.EscapeLines
	}
	fmt.Fprintln(a.stderr, "bfslab:", escape(err.Error()))
	if _, wrong := errors.AsType[*workload.WrongAnswer](err); wrong {
		return statusFinding
	}
	return statusBadInput
}

func (a *app) root(args []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "bfslab",
		Short: "A benchmark and performance lab for breadth-first search on grids",
		Long: `bfslab solves Fire! (UVa 11624) and Doors (POJ 2157, "Maze") with a ladder of
solvers, from a linked list to bit-parallel vector code, and measures them.

Exit status: 0 fine, 1 a finding (a regression or a wrong answer), 2 bad input
or usage, 130 interrupted.`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		Args: func(cmd *cobra.Command, words []string) error {
			var known []string
			for _, sub := range cmd.Commands() {
				known = append(known, sub.Name())
			}
			if len(words) > 0 {
				return fmt.Errorf("unknown command %q; the commands are %s", words[0], strings.Join(known, ", "))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return cmp.Or(misplacedTestFlag(cmd, args), explainFlag(cmd, err))
	})
	root.AddCommand(a.list(), a.solve(), a.gen(), a.bench(), a.versus(), a.count(), a.profile(), a.compare(), a.report(), a.draw(), a.judge())
	for _, cmd := range root.Commands() {
		cmd.Flags().VisitAll(a.warnOnRepeat)
	}
	return root
}

func version() string {
	build := fmt.Sprintf("%s, %s/%s, %s kernels", runtime.Version(), runtime.GOOS, runtime.GOARCH, cpu.Name())
	release, commit := settings.Version(), settings.Commit()
	if commit != release {
		build = "commit " + commit + ", " + build
	}
	return fmt.Sprintf("%s (%s)", release, build)
}

// valueOfType says what a flag of each type takes.
var valueOfType = map[string]string{
	"int":      "a whole number",
	"uint64":   "a whole number from 0 up",
	"float64":  "a number",
	"duration": "a time with its unit, such as 3s or 500ms",
}

// explainFlag replaces the parser's own words for a value that it cannot read.
func explainFlag(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		if takes, ok := valueOfType[invalid.GetFlag().Value.Type()]; ok {
			err = fmt.Errorf("--%s takes %s, not %q", invalid.GetFlag().Name, takes, invalid.GetValue())
		} else if invalid.GetFlag().Value.Type() == "func" {
			err = fmt.Errorf("--%s: %w", invalid.GetFlag().Name, invalid.Unwrap())
		}
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

func (a *app) note(message string) { fmt.Fprintln(a.stderr, "bfslab:", text.Escape(message)) }
func (a *app) warn(message string) { a.note("warning: " + message) }

// firstFailure returns the first of errs that is no closed pipe: a reader who has
// gone away does not turn a finding or a failure into a pass.
func firstFailure(errs ...error) error {
	return cmp.Or(slices.DeleteFunc(errs, func(err error) bool { return errors.Is(err, syscall.EPIPE) })...)
}

func (a *app) print(output string) error {
	_, err := io.WriteString(a.stdout, output)
	return err
}

// terminal returns w's size, if w is a terminal.
func terminal(w io.Writer) (width, height int, ok bool) {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0, 0, false
	}
	if width, height, err := term.GetSize(int(file.Fd())); err == nil && width > 0 && height > 0 {
		return width, height, true
	}
	return 80, 24, true
}
