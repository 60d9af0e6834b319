package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"syscall"

	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/lab"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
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
	if len(os.Args) == 2 && os.Args[1] == lab.ServeFlag {
		lab.Serve()
		return
	}
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run runs the command line and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	return a.interruptible(func(ctx context.Context) int {
		return a.status(a.execute(ctx, args))
	})
}

func (a *app) execute(ctx context.Context, args []string) error {
	var help strings.Builder // cobra would not report a failed write
	root := a.root(args)
	root.SetArgs(args)
	root.SetOut(&help)
	if err := root.ExecuteContext(ctx); err != nil {
		return err
	}
	if help.Len() == 0 {
		return nil
	}
	return a.print(help.String())
}

// status shows an error, and returns the exit status for it.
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
		Args:              refuseUnknownCommand,
		RunE:              func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if hint := misplacedTestFlag(cmd, args); hint != nil {
			return hint
		}
		return explainFlag(cmd, err)
	})
	root.AddCommand(
		a.listCommand(), a.solveCommand(), a.genCommand(), a.drawCommand(), a.judgeCommand(),
		a.benchCommand(), a.versusCommand(), a.countCommand(), a.profileCommand(), a.compareCommand(), a.reportCommand(),
	)
	for _, cmd := range root.Commands() {
		cmd.Flags().VisitAll(a.warnOnRepeat)
	}
	return root
}

func refuseUnknownCommand(root *cobra.Command, words []string) error {
	if len(words) == 0 {
		return nil
	}
	var known []string
	for _, cmd := range root.Commands() {
		known = append(known, cmd.Name())
	}
	return fmt.Errorf("unknown command %q; the commands are %s", words[0], strings.Join(known, ", "))
}

func version() string {
	build := fmt.Sprintf("%s, %s/%s, %s kernels", runtime.Version(), runtime.GOOS, runtime.GOARCH, cpu.Name())
	release := settings.Version()
	commit := settings.Commit()
	if commit != release {
		build = "commit " + commit + ", " + build
	}
	return fmt.Sprintf("%s (%s)", release, build)
}

func (a *app) note(message string) { fmt.Fprintln(a.stderr, "bfslab:", text.Escape(message)) }
func (a *app) warn(message string) { a.note("warning: " + message) }

// firstFailure is for the last steps of a command, such as saving and printing, which must each be tried whatever
// became of the others. It returns the first of their errors that is no closed pipe: a reader who has
// gone away does not turn a finding or a failure into a pass.
func firstFailure(errs ...error) error {
	for _, err := range errs {
		if err != nil && !errors.Is(err, syscall.EPIPE) {
			return err
		}
	}
	return nil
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
	width, height, err := term.GetSize(int(file.Fd()))
	if err != nil || min(width, height) <= 0 {
		return 80, 24, true
	}
	return width, height, true
}
