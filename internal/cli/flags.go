package cli

import (
	"fmt"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/spf13/cobra"
)

// formatFlag is a --format that is checked as it is parsed.
type formatFlag struct{ gridio.Format }

func (f *formatFlag) String() string { return string(f.Format) }
func (f *formatFlag) Type() string   { return "FORMAT" }

func (f *formatFlag) Set(name string) (err error) {
	f.Format, err = gridio.ParseFormat(name)
	return err
}

func (f *formatFlag) forReading(cmd *cobra.Command) {
	cmd.Flags().Var(f, "format", "the grids' format: uva, single, bapc, cses, poj or map (default: detect it)")
}

func (f *formatFlag) forWriting(cmd *cobra.Command) {
	cmd.Flags().Var(f, "format", "the grids' format: uva (default), single, bapc or cses for fire; poj for doors")
}

// of returns the format to write a problem in.
func (f *formatFlag) of(problem grid.Problem) (gridio.Format, error) {
	switch {
	case f.Format == "" && problem == grid.ProblemFire:
		return gridio.UVa, nil
	case f.Format == "":
		return gridio.POJ, nil
	case f.Problem() != problem:
		return "", fmt.Errorf("the %s format does not hold %s grids; fire has uva, single, bapc and cses, and doors has poj", f.Format, problem)
	}
	return f.Format, nil
}

// problemFlag is a --problem that is checked as it is parsed.
type problemFlag struct{ grid.Problem }

func (p *problemFlag) String() string { return string(p.Problem) }
func (p *problemFlag) Type() string   { return "fire|doors" }

func (p *problemFlag) Set(name string) error {
	if p.Problem = grid.Problem(name); p.Problem != grid.ProblemFire && p.Problem != grid.ProblemDoors {
		return fmt.Errorf("the problems are fire and doors")
	}
	return nil
}

func (p *problemFlag) require(cmd *cobra.Command) {
	cmd.Flags().Var(p, "problem", "the problem (required)")
	cmd.MarkFlagRequired("problem")
}
