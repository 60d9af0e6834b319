package main

import (
	"fmt"
	"strings"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
)

// listing is the JSON of list. Its names are promised.
type listing struct {
	Impls    []listedImpl   `json:"impls"`
	Families []listedFamily `json:"families"`
	Scenes   []listedScene  `json:"scenes"`
}

type listedImpl struct {
	Name   string `json:"name"`
	Parent string `json:"parent"`
	Idea   string `json:"idea"`
}

type listedFamily struct {
	Name     string         `json:"name"`
	About    string         `json:"about"`
	Problems []grid.Problem `json:"problems"`
	Stress   bool           `json:"stress"`
}

type listedScene struct {
	Name    string       `json:"name"`
	About   string       `json:"about"`
	Problem grid.Problem `json:"problem"`
}

func (a *app) list() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the solvers and the grid families", Args: cobra.NoArgs}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(*cobra.Command, []string) error {
		var all listing
		solvers := text.Table{Headings: []string{"SOLVER", "PARENT", "IDEA"}}
		for _, info := range impls.List() {
			all.Impls = append(all.Impls, listedImpl(info))
			solvers.Add(info.Name, info.Parent, info.Idea)
		}
		families := text.Table{Headings: []string{"FAMILY", "PROBLEMS", "GRIDS"}}
		for _, family := range gen.Families() {
			all.Families = append(all.Families, listedFamily(family))
			families.Add(family.Name, strings.Trim(fmt.Sprint(family.Problems), "[]"), family.About)
		}
		families.Add("wallsNN", "fire doors", "NN% walls, from walls00 to walls40")
		for _, scene := range gen.Scenes() {
			all.Scenes = append(all.Scenes, listedScene(scene))
			families.Add("TERRAIN-"+scene.Name, string(scene.Problem), scene.About)
		}
		if *asJSON {
			return printJSON(a, &all)
		}
		return a.print(solvers.String() + "\n" + families.String())
	}
	return cmd
}
