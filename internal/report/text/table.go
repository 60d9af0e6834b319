package text

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode/utf8"
)

// A Table is rows of cells under headings. It escapes them all as it is written.
type Table struct {
	Headings []string
	Rows     [][]string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// String lays the table out for a terminal.
func (t Table) String() string {
	var out strings.Builder
	columns := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range slices.Concat([][]string{t.Headings}, t.Rows) {
		fmt.Fprintln(columns, joined(row, Escape, "\t"))
	}
	columns.Flush()
	return out.String()
}

// Indented is String under a title.
func (t Table) Indented() string {
	return "  " + strings.ReplaceAll(strings.TrimSuffix(t.String(), "\n"), "\n", "\n  ") + "\n"
}

// Markdown lays the table out for a pull request.
func (t Table) Markdown() string {
	out := fmt.Sprintf("| %s |\n|%s\n", joined(t.Headings, EscapeMarkdown, " | "), strings.Repeat("---|", len(t.Headings)))
	var rows strings.Builder
	for _, row := range t.Rows {
		fmt.Fprintf(&rows, "| %s |\n", joined(row, EscapeMarkdown, " | "))
	}
	return out + rows.String()
}

func joined(cells []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = escape(cell)
	}
	return strings.Join(escaped, separator)
}

// Wrap breaks a paragraph into lines of at most 100 columns, and indents all but the first.
func Wrap(paragraph string) string {
	const columns = 100
	out := ""
	line := ""
	for word := range strings.FieldsSeq(Escape(paragraph)) {
		if utf8.RuneCountInString(line+word) > columns {
			out = out + strings.TrimRight(line, " ") + "\n"
			line = "  "
		}
		line += word + " "
	}
	return out + strings.TrimRight(line, " ") + "\n"
}
