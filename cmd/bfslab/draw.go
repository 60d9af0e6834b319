package main

import (
	"cmp"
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
)

func (a *app) draw() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "draw [FILE]",
		Short:   "Show a case and its route, in the terminal or as a PNG or an animated GIF",
		Example: "  bfslab gen --problem fire --size 60 | bfslab draw --out race.gif",
		Args:    cobra.MaximumNArgs(1),
	}
	var format formatFlag
	format.forReading(cmd)
	keyless := keylessFlag(cmd)
	number := cmd.Flags().Int("case", 1, "draw case number `N`")
	out := outputFlag(cmd, "out", "", "write `FILE`.png or FILE.gif (default: draw in the terminal)")

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		path := append(args, "-")[0]
		encode := map[string]func(*picture.Scene) ([]byte, error){
			".png": (*picture.Scene).PNG, ".gif": (*picture.Scene).GIF,
		}[strings.ToLower(filepath.Ext(*out))]
		if *out != "" && encode == nil {
			return fmt.Errorf("--out %s must end in .png or .gif", *out)
		} else if *number < 1 {
			return errors.New("--case counts from 1")
		}
		if err := a.checkOutput(*out, pictureFile, path); err != nil {
			return err
		}
		return a.withInput(path, format.Format, func(input io.Reader, options gridio.Options) error {
			c, err := readCase(input, options, *number)
			if err == nil && grid.ProblemOf(c.Grid) != "" {
				err = cmp.Or(picture.CheckSize(c.Grid), a.admit(options.Name, *keyless)(&c))
			}
			if err != nil {
				return err
			}
			if *out == "" {
				return a.print(a.drawText(c.Grid))
			}
			file, err := encode(picture.NewScene(c.Grid))
			if err != nil {
				return err
			}
			return a.save(*out, file)
		})
	}
	return cmd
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
		width, height = 120, 60+captionLines
	}
	return picture.NewScene(g).Text(width, height-captionLines, isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb")
}
