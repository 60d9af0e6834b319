package page

import (
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/report/text"
)

// adviceTable gives each situation the figure of the first run that has one. It has no rows unless some run has a figure.
func adviceTable(runs ...ladder.Selection) table {
	t := table{Table: text.Table{Headings: []string{"situation", "use", "why", "in these results"}}}
	hasFigures := false
	for _, situation := range text.Situations {
		measured := "Not measured; run " + situation.Command
		for _, run := range runs {
			if figure, ok := situation.Figure(run); ok {
				measured = text.Plain(figure.Text)
				hasFigures = true
				break
			}
		}
		t.Add(situation.Name, text.Plain(situation.Use), text.Plain(situation.Why), measured)
	}
	if !hasFigures {
		return table{}
	}
	return t
}

func loadTables(r ladder.Selection) (tables []table) {
	for _, titled := range text.LoadTables(r) {
		tables = append(tables, table{Table: titled.Table, Title: titled.Title, Open: true})
	}
	return tables
}
