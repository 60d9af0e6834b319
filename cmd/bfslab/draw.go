package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/report/picture"
	"github.com/bfslab/bfslab/internal/solve"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) drawCommand() *cobra.Command {
	var o drawOptions
	cmd := &cobra.Command{
		Use:     "draw [FILE]",
		Short:   "Show a case and its route, in the terminal or as a PNG or an animated GIF",
		Example: "  bfslab gen --problem fire --size 60 | bfslab draw --out race.gif",
		Args:    cobra.MaximumNArgs(1),
	}
	o.addFlags(cmd.Flags())
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if err := o.check(); err != nil {
			return err
		}
		return a.runDraw(o, paths)
	}
	return cmd
}

type drawOptions struct {
	format  formatFlag
	keyless keyless
	number  int
	out     string
}

func (o *drawOptions) addFlags(flags *pflag.FlagSet) {
	o.format.forReading(flags)
	o.keyless.addFlag(flags)
	flags.IntVar(&o.number, "case", 1, "draw case number `N`")
	outputVar(flags, &o.out, "out", "", "write `FILE`.png or FILE.gif (default: draw in the terminal)")
}

func (o drawOptions) check() error {
	if o.out != "" && o.encoder() == nil {
		return fmt.Errorf("--out %s must end in .png or .gif", o.out)
	}
	if o.number < 1 {
		return errors.New("--case counts from 1")
	}
	return nil
}

// encoder returns what makes a picture in the format of --out, or nil.
func (o drawOptions) encoder() func(*picture.Scene) ([]byte, error) {
	switch strings.ToLower(filepath.Ext(o.out)) {
	case ".png":
		return (*picture.Scene).PNG
	case ".gif":
		return (*picture.Scene).GIF
	}
	return nil
}

func (a *app) runDraw(o drawOptions, paths []string) error {
	path := "-"
	if len(paths) > 0 {
		path = paths[0]
	}
	if err := a.checkOutput(o.out, pictureFile, path); err != nil {
		return err
	}
	g, err := a.gridToDraw(o, path)
	if err != nil {
		return err
	}
	if o.out == "" {
		return a.print(a.drawText(g))
	}
	encode := o.encoder()
	file, err := encode(picture.NewScene(g))
	if err != nil {
		return err
	}
	return a.save(o.out, file)
}

func (a *app) gridToDraw(o drawOptions, path string) (grid.Grid, error) {
	input, err := a.open(path, o.format.Format)
	if err != nil {
		return nil, err
	}
	defer input.close()
	c, err := readCase(input.reader, input.options, o.number)
	if err != nil {
		return nil, err
	}
	if _, isMap := c.Grid.(*grid.Terrain); isMap { // it needs no search
		return c.Grid, nil
	}
	if err := picture.CheckSize(c.Grid); err != nil {
		return nil, err
	}
	ad := admission{name: input.options.Name, keyless: o.keyless, warn: a.warn}
	err = ad.admit(&c)
	return c.Grid, err
}

// readCase returns one case, after checking the whole input: a wrong size line
// may show only in what follows its grid.
func readCase(input io.Reader, options gridio.Options, number int) (c solve.Case, err error) {
	reader := gridio.NewReader(input, options)
	for read := 0; ; read++ {
		g, err := reader.Read()
		switch {
		case err == io.EOF && read < number:
			return c, fmt.Errorf("%s has no case %d: it ends after %d", options.Name, number, read)
		case err == io.EOF:
			return c, nil
		case err != nil:
			return c, err
		case read+1 == number:
			c = solve.Case{Grid: g, Number: number}
		default:
			reader.Recycle(g)
		}
	}
}

// drawText fits g to the terminal, in colour unless NO_COLOR forbids it.
func (a *app) drawText(g grid.Grid) string {
	const captionLines = 4
	width, height, isTerminal := terminal(a.stdout)
	if !isTerminal {
		width = 120
		height = 60 + captionLines
	}
	hasColour := isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return picture.NewScene(g).Text(width, height-captionLines, hasColour)
}
