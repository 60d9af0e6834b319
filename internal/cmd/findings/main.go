// Findings writes results/README.md from article.md, the other pages of results from the templates of their
// names, the marked parts of README.md, and the charts. Every figure comes from the files in results.
// Run it from the top of the checkout.
package main

import (
	"embed"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/bfslab/bfslab/internal/safefile"
)

//go:embed *.md
var templates embed.FS

func main() {
	log.SetFlags(0)
	files, err := newRun(".").files()
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := safefile.Write(path, []byte(text)); err != nil {
			log.Fatal(err)
		}
	}
}

// pageTemplates has the template of each generated page.
var pageTemplates = map[string]string{"results/README.md": "article.md", "results/auto.md": "auto.md", "results/service.md": "service.md"}

// readmeParts are the templates of the README's generated parts. Each stands between <!-- NAME --> and <!-- end -->.
var readmeParts = []string{"headline", "advice"}

// files returns what each generated file should hold, by its path.
func (r Run) files() (map[string]string, error) {
	readme, err := r.readme()
	if err != nil {
		return nil, err
	}
	files := r.charts()
	files["README.md"] = readme
	for path, name := range pageTemplates {
		files[path], err = r.execute(name)
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (r Run) readme() (string, error) {
	file, err := os.ReadFile(filepath.Join(r.root, "README.md"))
	if err != nil {
		return "", err
	}
	readme := string(file)
	for _, name := range readmeParts {
		part, err := r.execute(name)
		if err != nil {
			return "", err
		}
		start := "<!-- " + name + " -->\n"
		end := "<!-- end -->"
		before, rest, _ := strings.Cut(readme, start)
		_, after, found := strings.Cut(rest, end)
		if !found {
			return "", fmt.Errorf("README.md has no place for the %s", name)
		}
		readme = before + start + part + end + after
	}
	return readme, nil
}

var parsed = template.Must(template.ParseFS(templates, "*.md"))

func (r Run) execute(name string) (string, error) {
	var text strings.Builder
	err := parsed.ExecuteTemplate(&text, name, r)
	return text.String(), err
}
