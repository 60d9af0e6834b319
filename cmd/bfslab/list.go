package main

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/spf13/cobra"
)

// listing is the JSON of list. Its names are promised.
type listing struct {
	Impls    []listedImpl   `json:"impls"`
	Families []listedFamily `json:"families"`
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

func (a *app) list() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the solvers and the grid families", Args: cobra.NoArgs}
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(*cobra.Command, []string) error {
		var all listing
		var text strings.Builder
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "SOLVER\tPARENT\tIDEA")
		for _, info := range impls.List() {
			all.Impls = append(all.Impls, listedImpl(info))
			fmt.Fprintf(table, "%s\t%s\t%s\n", info.Name, info.Parent, info.Idea)
		}
		fmt.Fprintln(table, "\nFAMILY\tPROBLEMS\tGRIDS")
		for _, family := range gen.Families() {
			all.Families = append(all.Families, listedFamily(family))
			fmt.Fprintf(table, "%s\t%s\t%s\n", family.Name, strings.Trim(fmt.Sprint(family.Problems), "[]"), family.About)
		}
		fmt.Fprintln(table, "wallsNN\tfire doors\tNN% walls, from walls00 to walls40")
		table.Flush()
		if *asJSON {
			return printJSON(a, &all)
		}
		return a.print(text.String())
	}
	return cmd
}
