package main

import (
	"errors"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) genCommand() *cobra.Command {
	var o genOptions
	cmd := &cobra.Command{
		Use:   "gen --problem fire|doors",
		Short: "Write seeded grids in a judge's format",
		Example: `  bfslab gen --problem fire --family maze --size 21x60
  bfslab gen --problem doors --map city.map --cases 4`,
		Args: cobra.NoArgs,
	}
	o.addFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := o.check(cmd.Flags()); err != nil {
			return err
		}
		return a.runGen(o)
	}
	return cmd
}

type genOptions struct {
	problem grid.Problem
	format  formatFlag
	family  string
	size    string
	mapPath string
	seed    uint64
	cases   int
}

func (o *genOptions) addFlags(flags *pflag.FlagSet) {
	problemVar(flags, &o.problem)
	o.format.forWriting(flags)
	flags.StringVar(&o.family, "family", "rooms", "the family's `NAME`; bfslab list shows them")
	flags.StringVar(&o.size, "size", "19", "`N` or ROWSxCOLS, from 9 a side")
	pathVar(flags, &o.mapPath, "map", "", "place the cases on the Moving AI map in `FILE`", checkPath)
	flags.Uint64Var(&o.seed, "seed", workload.DefaultSeed, "the same seed `N` always gives the same grids")
	flags.IntVar(&o.cases, "cases", 1, "the number `N` of cases")
}

func (o genOptions) check(flags *pflag.FlagSet) error {
	if o.cases < 1 {
		return errors.New("--cases must be at least 1")
	}
	choosesTerrain := flags.Changed("family") || flags.Changed("size")
	if o.mapPath != "" && choosesTerrain {
		return errors.New("--map gives the terrain and the size; leave out --family and --size")
	}
	return nil
}

func (a *app) runGen(o genOptions) error {
	format, err := o.format.forProblem(o.problem)
	if err != nil {
		return err
	}
	series, err := a.seriesOf(o)
	if err != nil {
		return err
	}
	return a.writeSeries(series, format, o.cases)
}

func (a *app) seriesOf(o genOptions) (gen.Series, error) {
	if o.mapPath != "" {
		terrain, err := a.readMap(o.mapPath)
		return gen.Series{Map: terrain, Seed: o.seed}, err
	}
	size, err := workload.ParseSize(o.size)
	return gen.Series{Family: familyName(o.family), Rows: size.Rows, Cols: size.Cols, Seed: o.seed}, err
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
