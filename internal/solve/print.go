package solve

import (
	"encoding/json"
	"fmt"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/grid/route"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// A Printer appends the output for a case to text.
type Printer func(text []byte, c Case, a answer.Answer) []byte

// Explain returns a route through g, or else the reason why there is none.
func Explain(g grid.Grid) (steps, reason string) {
	if fire, ok := g.(*grid.Fire); ok {
		way := route.Escape(fire)
		return way.Steps, way.Reason()
	}
	way := route.Treasure(g.(*grid.Doors))
	return way.Steps, way.Reason()
}

// AsJudge appends an answer as the case's judge wants it, which for CSES has a route.
func AsJudge(text []byte, c Case, a answer.Answer) []byte {
	switch {
	case c.Format != gridio.CSES:
		text = append(text, a.String()...)
		return append(text, '\n')
	case !a.OK:
		return append(text, "NO\n"...)
	}
	steps, _ := Explain(c.Grid)
	return fmt.Appendf(text, "YES\n%d\n%s\n", a.Minutes-1, steps)
}

// WithRoute is AsJudge, and then a line with the route or the reason.
func WithRoute(text []byte, c Case, a answer.Answer) []byte {
	text = AsJudge(text, c, a)
	if a.OK && c.Format == gridio.CSES {
		return text
	}
	steps, reason := Explain(c.Grid)
	if reason != "" {
		return fmt.Appendf(text, "reason: %s\n", reason)
	}
	return fmt.Appendf(text, "route: %s\n", steps)
}

// record is the JSON for a case. Its names are promised.
type record struct {
	File    string       `json:"file"`
	Case    int          `json:"case"`
	Problem grid.Problem `json:"problem"`
	Answer  string       `json:"answer"`
	OK      bool         `json:"ok"`
	Minutes int          `json:"minutes,omitempty"`
	Route   *string      `json:"route,omitempty"` // may be there and empty
	Reason  string       `json:"reason,omitempty"`
}

// AsJSON returns a printer of one JSON object a line, for the named file.
func AsJSON(file string) Printer {
	return func(text []byte, c Case, a answer.Answer) []byte {
		steps, reason := Explain(c.Grid)
		r := record{File: file, Case: c.Number, Problem: a.Problem, Answer: a.String(), OK: a.OK, Minutes: a.Minutes, Reason: reason}
		if reason == "" {
			r.Route = &steps
		}
		line, _ := json.Marshal(r) // nothing in a record can fail to marshal
		text = append(text, line...)
		return append(text, '\n')
	}
}
