package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/plain"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/report"
	"github.com/bfslab/bfslab/internal/measure/profiles"
	"github.com/spf13/cobra"
)

func (a *app) profile() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile [--mode cpu|mem|trace] [--out DIR]",
		Short: "Profile solvers, and print their top functions",
		Long: `Profile solvers, one after another, into DIR/PROBLEM-FAMILY-SIZE-IMPL.

A profile leaves the making of grids out, and the solver's first, cold solve in.
A memory profile covers one pass over the workload; a CPU profile, two seconds.`,
		Example: "  bfslab profile --problem fire --impl list,slice --mode mem --out profiles",
		Args:    cobra.NoArgs,
	}
	var w workloadFlags
	w.register(cmd, []string{"list", "auto"}, []string{"dense"}, 1000)
	modeName := cmd.Flags().String("mode", "cpu", "what to record: `cpu|mem|trace`")
	out := pathFlag(cmd, "out", "profiles", "the folder `DIR` for the profiles")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		mode := profiles.Mode(*modeName)
		if mode != profiles.CPU && mode != profiles.Memory && mode != profiles.Trace {
			return fmt.Errorf("unknown mode %q; the modes are cpu, mem, trace", mode)
		}
		contestants, err := w.contestants()
		if err != nil {
			return err
		}
		specs, err := w.specs(a, cmd)
		if err != nil {
			return err
		} else if err := os.MkdirAll(*out, 0o777); err != nil {
			return err
		}
		for _, spec := range specs {
			loaded, err := spec.Load()
			if err != nil {
				return err
			}
			for _, c := range contestants {
				path := filepath.Join(*out, profiles.Folder(spec, c.Name), mode.File())
				file, err := profiles.Take(mode, loaded, c)
				if err != nil {
					return err
				} else if err := a.saveProfile(mode, path, file, w.inputs); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return cmd
}

func (a *app) saveProfile(mode profiles.Mode, path string, file []byte, inputs []string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	} else if err := a.checkOutput(path, inputs...); err != nil {
		return err
	} else if err := a.save(path, file); err != nil {
		return err
	}
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if mode == profiles.Trace {
		return a.print(fmt.Sprintf("%s\nNext: go tool trace %s\n\n", plain.Text(path), plain.ShellWord(path)))
	}
	p, err := profiles.Parse(file)
	if err != nil {
		return err
	}
	return a.print(report.TopFunctions(path, p))
}
