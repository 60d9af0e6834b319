package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/bfslab/bfslab/internal/plain"
	"github.com/bfslab/bfslab/internal/profiles"
	"github.com/bfslab/bfslab/internal/workload"
	"github.com/spf13/cobra"
)

func (a *app) profile() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile [--mode cpu|mem|trace] [--out DIR]",
		Short: "Profile solvers, and print their top functions",
		Long: `Profile solvers, each in a process of its own, into DIR/PROBLEM-FAMILY-SIZE-IMPL.

A profile leaves the making of grids out, and the solver's first, cold solve in.
A memory profile covers one pass over the workload; a CPU profile, two seconds.`,
		Example: "  bfslab profile --problem fire --impl list,slice --mode mem --out profiles",
		Args:    cobra.NoArgs,
	}
	var w workloadFlags
	w.register(cmd, []string{"list", "auto"}, []string{"dense"})
	modeName := cmd.Flags().String("mode", "cpu", "what to record: `cpu|mem|trace`")
	out := cmd.Flags().String("out", "profiles", "the folder `DIR` for the profiles")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		runtime.MemProfileRate = 0 // until the solver starts
		mode := profiles.Mode(*modeName)
		if mode != profiles.CPU && mode != profiles.Memory && mode != profiles.Trace {
			return fmt.Errorf("unknown mode %q; the modes are cpu, mem, trace", mode)
		}
		contestants, err := w.contestants()
		if err != nil {
			return err
		}
		var piped bytes.Buffer // each child process needs the input again
		a.stdin = io.TeeReader(a.stdin, &piped)
		specs, err := w.specs(a, cmd)
		if err != nil {
			return err
		}
		close(a.tidiesUp)
		if len(specs)*len(contestants) == 1 {
			path, err := profiles.Take(cmd.Context(), mode, specs[0], contestants[0], *out)
			if err != nil {
				return err
			}
			return a.showProfile(mode, path)
		}
		for _, spec := range specs {
			for _, c := range contestants {
				args := append(w.selecting(spec, c.Name), "--mode="+*modeName, "--out="+*out)
				if err := a.profileInChild(cmd.Context(), args, piped.Bytes()); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return cmd
}

// selecting returns the flags that narrow w to one workload and solver.
func (w *workloadFlags) selecting(spec workload.Spec, impl string) []string {
	args := []string{"--problem=" + string(spec.Problem), "--impl=" + impl, fmt.Sprint("--seed=", w.seed)}
	if w.input != "" {
		return append(args, "--input="+w.input, "--format="+w.format.String())
	}
	return append(args, "--family="+spec.Family, "--size="+strconv.Itoa(spec.Size))
}

func (a *app) profileInChild(ctx context.Context, args []string, stdin []byte) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	var complaints bytes.Buffer // its warnings about the input have been given already
	child := exec.CommandContext(ctx, self, append([]string{"profile"}, args...)...)
	child.Stdin, child.Stdout, child.Stderr = bytes.NewReader(stdin), a.stdout, &complaints
	if runtime.GOOS != "windows" {
		child.Cancel = func() error { return child.Process.Signal(os.Interrupt) }
	}
	err = child.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 {
		a.stderr.Write(complaints.Bytes())
		return reported(exit.ExitCode())
	}
	return cmp.Or(ctx.Err(), err)
}

func (a *app) showProfile(mode profiles.Mode, path string) error {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if mode == profiles.Trace {
		return a.print(fmt.Sprintf("%s\nNext: go tool trace %s\n\n", plain.Text(path), plain.ShellWord(path)))
	}
	p, err := profiles.Read(path)
	if err != nil {
		return err
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s in all\n", plain.Text(path), p.Amount(p.Root.Total))
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "flat\tflat%\tcum%\t  function")
	for _, f := range p.Top(10) {
		fmt.Fprintf(table, "%s\t%s\t%s\t  %s\n", p.Amount(f.Flat), p.Share(f.Flat), p.Share(f.Cum), plain.Text(f.Name))
	}
	table.Flush()
	fmt.Fprintf(&text, "Next: go tool pprof -top -cum %s\n\n", plain.ShellWord(path))
	return a.print(text.String())
}
