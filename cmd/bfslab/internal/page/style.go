package page

import (
	"fmt"
	"strings"
	"text/tabwriter"

	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
)

// A style is how a comparison is written out.
type style struct {
	escape   func(string) string // makes a user's text stay text
	markdown bool
}

var textStyle, markdownStyle = style{plain.Text, false}, style{plain.Markdown, true}

// table lays out cells that are escaped already. In Markdown, columns of figures
// stand to the right.
func (s style) table(headings []string, rows [][]string) string {
	var text strings.Builder
	if !s.markdown {
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		for _, row := range append([][]string{headings}, rows...) {
			fmt.Fprintln(table, strings.Join(row, "\t"))
		}
		table.Flush()
		return text.String()
	}
	fmt.Fprintf(&text, "| %s |\n|", strings.Join(headings, " | "))
	for _, heading := range headings {
		if heading == "benchmark" || heading == "unit" || heading == "verdict" {
			text.WriteString("---|")
		} else {
			text.WriteString("--:|")
		}
	}
	for _, row := range rows {
		fmt.Fprintf(&text, "\n| %s |", strings.Join(row, " | "))
	}
	return text.String() + "\n"
}

func (s style) verdict(words string, isBad bool) string {
	if s.markdown && isBad {
		return "**" + words + "**"
	}
	return words
}

// list is empty if names is.
func (s style) list(title string, names []string) (text string) {
	for _, name := range names {
		text += "- " + s.escape(name) + "\n"
	}
	if text == "" {
		return ""
	}
	return "\n" + title + ":\n\n" + text
}
