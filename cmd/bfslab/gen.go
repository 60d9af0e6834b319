package main

import (
	"fmt"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/spf13/cobra"
)

func (a *app) gen() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "gen --problem fire|doors",
		Short: "Write seeded grids in a judge's format",
		Example: `  bfslab gen --problem fire --family maze --size 21x60
  bfslab gen --problem doors --map city.map --cases 4`,
		Args: cobra.NoArgs,
	}
	var format formatFlag
	var series gen.Series
	problem := problemFlag(cmd)
	format.forWriting(cmd)
	flags := cmd.Flags()
	flags.StringVar(&series.Family, "family", "rooms", "the family's `NAME`; bfslab list shows them")
	flags.Uint64Var(&series.Seed, "seed", workload.DefaultSeed, "the same seed `N` always gives the same grids")
	mapPath := pathFlag(cmd, "map", "", "place the cases on the Moving AI map in `FILE`", checkPath)
	size := flags.String("size", "19", "`N` or ROWSxCOLS, from 9 a side")
	cases := flags.Int("cases", 1, "the number `N` of cases")

	cmd.RunE = func(*cobra.Command, []string) error {
		written, err := format.forProblem(*problem)
		switch {
		case err != nil:
			return err
		case *cases < 1:
			return fmt.Errorf("--cases must be at least 1")
		case flags.Changed("map") && (flags.Changed("family") || flags.Changed("size")):
			return fmt.Errorf("--map gives the terrain and the size; leave out --family and --size")
		case flags.Changed("map"):
			series.Map, err = a.readMap(*mapPath)
		default:
			var sides workload.Size
			sides, err = workload.ParseSize(*size)
			series.Family, series.Rows, series.Cols = familyName(series.Family), sides.Rows, sides.Cols
		}
		if err != nil {
			return err
		}
		return a.writeSeries(series, written, *cases)
	}
	return cmd
}

func (a *app) writeSeries(series gen.Series, format gridio.Format, cases int) error {
	if err := series.Check(format.Problem()); err != nil {
		return err
	}
	writer, err := gridio.NewWriter(a.stdout, format, cases)
	if err != nil {
		return err
	}
	for index := range cases {
		g, err := series.Grid(format.Problem(), index)
		if err != nil {
			return err
		}
		if err := writer.Write(g); err != nil {
			return err
		}
	}
	return writer.Close()
}

func (a *app) readMap(path string) (*grid.Terrain, error) {
	grids, err := a.readGrids(path, gridio.Map)
	if err != nil {
		return nil, err
	}
	return grids[0].(*grid.Terrain), nil
}
