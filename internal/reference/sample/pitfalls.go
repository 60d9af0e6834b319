package sample

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
)

//go:embed testdata
var files embed.FS

// A Pitfall is one grid and its right answer, as a judge prints it.
type Pitfall struct {
	Name   string
	Grid   grid.Grid
	Answer string
}

// Pitfalls returns the small grids on which people's solutions really go wrong.
func Pitfalls(problem grid.Problem) []Pitfall {
	var all []Pitfall
	for _, file := range must(fs.Glob(files, "testdata/"+string(problem)+"-*.in")) {
		stem := strings.TrimSuffix(file, ".in")
		answers := strings.Fields(string(must(files.ReadFile(stem + ".out"))))
		for i, g := range must(gridio.ReadAll(bytes.NewReader(must(files.ReadFile(file))), gridio.Options{})) {
			all = append(all, Pitfall{path.Base(stem), g, answers[i]})
		}
	}
	return all
}

// must is for the embedded files, which cannot fail to read in a tested build.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
