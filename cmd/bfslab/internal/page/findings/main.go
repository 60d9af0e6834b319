// Findings writes results/README.md from article.md, results/auto.md from auto.md,
// the headline table of README.md, and the charts. Every figure comes from the files in results.
// Run it from the top of the checkout.
package main

import (
	"embed"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/safefile"
)

//go:embed *.md
var templates embed.FS

func main() {
	log.SetFlags(0)
	files, err := newRun(".").files()
	for path, text := range files {
		if err == nil {
			err = safefile.Write(path, []byte(text))
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}

var headline = regexp.MustCompile(`(?s)(<!-- headline -->\n).*?(<!-- end -->)`)

// files returns what each generated file should hold, by its path.
func (r Run) files() (map[string]string, error) {
	pages, texts := template.Must(template.ParseFS(templates, "*.md")), map[string]string{}
	for _, name := range []string{"article.md", "auto.md", "headline"} {
		var text strings.Builder
		if err := pages.ExecuteTemplate(&text, name, r); err != nil {
			return nil, err
		}
		texts[name] = text.String()
	}
	readme, err := os.ReadFile(filepath.Join(r.root, "README.md"))
	return map[string]string{
		"results/README.md":  texts["article.md"],
		"results/auto.md":    texts["auto.md"],
		"results/ladder.svg": string(chart.Ratios(r.panel("Fire"), r.panel("Doors"))),
		"results/growth.svg": string(page.GrowthChart(r.On("classic", "Fire", "", 0).Selection)),
		"README.md":          headline.ReplaceAllString(string(readme), "${1}"+texts["headline"]+"$2"),
	}, err
}

// panel has each solver's speed-up over list in one problem, where its idea applies.
func (r Run) panel(problem string) chart.Panel {
	panel := chart.Panel{Axis: problem + ": times faster than list (* the classic five)"}
	ordinary := r.On("ladder", problem, "", 1000).Ordinary()
	for _, step := range ordinary.Tree() {
		row := chart.Interval{Label: step.Solver, Ratio: ordinary.SpeedUp(step.Solver, "list")}
		if slices.Contains(r.On("classic", "", "", 0).Solvers, step.Solver) {
			row.Label = "* " + row.Label
		}
		if step.Applies {
			panel.Intervals = append(panel.Intervals, row)
		}
	}
	return panel
}
