// Findings writes results/README.md from article.md, the headline table of
// README.md, and the ladder chart. Every figure comes from the files in results.
// Run it from the top of the checkout.
package main

import (
	_ "embed"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/page/chart"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/safefile"
)

//go:embed article.md
var article string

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
	pages := template.Must(template.New("article").Parse(article))
	var whole, table strings.Builder
	if err := pages.Execute(&whole, r); err != nil {
		return nil, err
	}
	if err := pages.ExecuteTemplate(&table, "headline", r); err != nil {
		return nil, err
	}
	readme, err := os.ReadFile(filepath.Join(r.root, "README.md"))
	if err != nil {
		return nil, err
	}
	var rows []chart.Interval
	terrains := r.On("ladder", "", "", 1000)
	for _, step := range terrains.Steps() {
		if len(step.Workloads) > 0 {
			rows = append(rows, chart.Interval{Label: step.Solver, Ratio: terrains.results.SpeedUp(step.Solver, "list", step.Workloads...)})
		}
	}
	svg, err := chart.Ratios(rows, "speed-up over list at 1000×1000 (×, log scale)")
	return map[string]string{
		"results/README.md":  whole.String(),
		"results/ladder.svg": string(svg),
		"README.md":          headline.ReplaceAllString(string(readme), "${1}"+table.String()+"$2"),
	}, err
}
