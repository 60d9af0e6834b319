package main

import (
	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/report/text"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) listCommand() *cobra.Command {
	var o listOptions
	cmd := &cobra.Command{Use: "list", Short: "List the solvers and the grid families", Args: cobra.NoArgs}
	o.addFlags(cmd.Flags())
	cmd.RunE = func(*cobra.Command, []string) error {
		return a.runList(o)
	}
	return cmd
}

type listOptions struct {
	json bool
}

func (o *listOptions) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&o.json, "json", false, "print JSON")
}

func (a *app) runList(o listOptions) error {
	l := newListing()
	if o.json {
		return printJSON(a, &l)
	}
	return a.print(l.solverTable().String() + "\n" + l.familyTable().String())
}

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

func newListing() (l listing) {
	for _, info := range impls.List() {
		l.Impls = append(l.Impls, listedImpl{Name: info.Name, Parent: info.Parent, Idea: info.Idea})
	}
	for _, family := range gen.Families() {
		l.Families = append(l.Families, listedFamily(family))
	}
	for _, scene := range gen.Scenes() {
		l.Scenes = append(l.Scenes, listedScene(scene))
	}
	return l
}

func (l listing) solverTable() text.Table {
	table := text.Table{Headings: []string{"SOLVER", "PARENT", "IDEA"}}
	for _, impl := range l.Impls {
		table.Add(impl.Name, impl.Parent, impl.Idea)
	}
	return table
}

func (l listing) familyTable() text.Table {
	table := text.Table{Headings: []string{"FAMILY", "PROBLEMS", "GRIDS"}}
	for _, family := range l.Families {
		table.Add(family.Name, joinWords(family.Problems, " "), family.About)
	}
	table.Add("wallsNN", "fire doors", "NN% walls, from walls00 to walls40")
	for _, scene := range l.Scenes {
		table.Add("TERRAIN-"+scene.Name, string(scene.Problem), scene.About)
	}
	return table
}
