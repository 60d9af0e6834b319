// Findings writes the tables of README.md and results/README.md, and the ladder
// chart, from the raw files in results. Run it from the top of the checkout.
//
// A table stands between the lines <!-- table: NAME --> and <!-- end -->.
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/report/chart"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/safefile"
	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
)

var pages = []string{"README.md", "results/README.md"}

func main() {
	log.SetFlags(0)
	r, err := load(".")
	if err != nil {
		log.Fatal(err)
	}
	for _, page := range pages {
		text, err := r.refresh(page)
		if err == nil {
			err = safefile.Write(page, []byte(text))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
	svg, err := r.ladderChart()
	if err == nil {
		err = safefile.Write("results/ladder.svg", svg)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// run is the published run: the files of results/raw, by name.
type run struct {
	root    string
	files   map[string]*results.File
	results map[string]*ladder.Results
}

var rawFiles = []string{"ladder", "gotest", "large", "purego", "unseen", "real", "read", "peers", "peak"}

func load(root string) (*run, error) {
	r := &run{root, map[string]*results.File{}, map[string]*ladder.Results{}}
	for _, name := range rawFiles {
		text, missing := os.ReadFile(filepath.Join(root, "results", "raw", name+".txt"))
		file, err := results.Read(bytes.NewReader(text), name)
		if err = cmp.Or(missing, err); err != nil {
			return nil, err
		}
		r.files[name], r.results[name] = file, ladder.New(file)
	}
	return r, nil
}

var block = regexp.MustCompile(`(?s)<!-- table: (\S+) -->\n.*?<!-- end -->`)

// refresh returns a page with every table made anew.
func (r *run) refresh(page string) (string, error) {
	old, err := os.ReadFile(filepath.Join(r.root, page))
	tables := map[string]func() string{
		"headline": r.headline, "targets": r.targets, "machine": r.machine,
		"fire": func() string { return r.rungs(fire) }, "doors": func() string { return r.rungs(doors) },
		"auto":   func() string { return r.autoBySize("ladder") },
		"purego": func() string { return r.autoBySize("purego") },
		"unseen": func() string { return r.autoByWorkload("unseen") },
		"real":   func() string { return r.autoByWorkload("real") },
		"losses": r.losses, "peers": r.peers, "process": r.process,
	}
	text := block.ReplaceAllStringFunc(string(old), func(whole string) string {
		name, body := block.FindStringSubmatch(whole)[1], ""
		if table, ok := tables[name]; ok {
			body = table()
		} else if listing, missing := r.profileLines(name); missing != nil {
			err = fmt.Errorf("%s: %q is neither a table nor a profile listing: %w", page, name, missing)
		} else {
			body = listing
		}
		return "<!-- table: " + name + " -->\n" + body + "<!-- end -->"
	})
	return text, err
}

// profileLines quotes the top of a pprof listing.
func (r *run) profileLines(name string) (string, error) {
	const quoted = 5
	listing, err := os.ReadFile(filepath.Join(r.root, "results", "profiles", name+".txt"))
	_, rows, _ := strings.Cut(string(listing), "cum%\n")
	text := "```text\n" + name + "\n  flat%    cum%\n"
	for i, row := range strings.Split(strings.TrimSpace(rows), "\n") {
		if fields := strings.Fields(row); i < quoted && len(fields) > 5 {
			text += fmt.Sprintf("%7s %7s  %s\n", fields[1], fields[4], strings.TrimPrefix(fields[5], measure.Module+"/"))
		}
	}
	return text + "```\n", err
}

func (r *run) ladderChart() ([]byte, error) {
	results := r.results["ladder"]
	terrains := append(results.Select(fire, measure.Square(1000), true), results.Select(doors, measure.Square(1000), true)...)
	var rows []chart.Interval
	for _, impl := range results.Impls {
		ratio := results.SpeedUp(terrains, impl, "list")
		rows = append(rows, chart.Interval{Label: impl, Ratio: ratio})
	}
	return chart.Ratios(rows, "speed-up over list at 1000×1000 (×, log scale)")
}
