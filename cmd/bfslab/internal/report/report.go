// Package report turns result files and profiles into one HTML page, which has
// no script and loads nothing. html/template keeps every name text.
package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/plain"
	"github.com/bfslab/bfslab/internal/measure/counts"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/results/stats"
	"golang.org/x/perf/benchunit"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
)

type page struct {
	Style       template.CSS
	Machine     [][2]string
	Warnings    []string
	CountSource string
	Problems    []problem
	Others      table
	Profiles    []profiled
}

// A table has a heading over each column and before each row.
type table struct {
	Columns []string
	Rows    []row
}

type row struct {
	Name      string
	Thumbnail template.URL
	Cells     []cell
}

type cell struct {
	Text  string
	Class string
	Style template.CSS
}

func textRow(name string, texts ...string) row {
	r := row{Name: name}
	for _, text := range texts {
		r.Cells = append(r.Cells, cell{Text: text})
	}
	return r
}

// Page returns the report on files, and on the profiles in profileDirs.
func Page(files []*results.File, profileDirs ...string) ([]byte, error) {
	if err := checkTimes(files); err != nil {
		return nil, err
	}
	results := ladder.New(files...)
	p := page{Style: template.CSS(pageCSS), Others: others(results.Others)}
	p.describeMachine(files, results)
	for _, f := range files {
		for _, source := range f.Settings("counts") {
			if sentence := sourceOfCounts(counts.Source(source)); !strings.Contains(p.CountSource, sentence) {
				p.CountSource += sentence + " "
			}
		}
	}
	for _, name := range results.Benchmarks() {
		section, err := newProblem(results, name)
		if err != nil {
			return nil, err
		}
		p.Problems = append(p.Problems, section)
	}
	for _, dir := range profileDirs {
		found, err := readProfiles(dir)
		if err != nil {
			return nil, err
		}
		p.Profiles = append(p.Profiles, found...)
	}
	var html bytes.Buffer
	err := template.Must(template.New("page").Parse(pageHTML)).Execute(&html, p)
	return html.Bytes(), err
}

// checkTimes refuses a time that no clock measured, and that no axis could hold.
func checkTimes(files []*results.File) error {
	for _, f := range files {
		for _, result := range f.Results {
			for _, v := range result.Values {
				if (v.Unit == ladder.Time || v.Unit == ladder.CellTime) && (v.Value > 1e12 || 0 < v.Value && v.Value < 1e-24) && bytes.Contains(result.Name, []byte("/impl=")) {
					return fmt.Errorf("%s: %s took %g %s, which cannot be a measured time", f.Name, result.Name, v.Value, v.Unit)
				}
			}
		}
	}
	return nil
}

func (p *page) describeMachine(files []*results.File, results *ladder.Results) {
	for _, key := range []string{"cpu", "goos", "goarch", "go", "kernel", "commit", "seed", "gogc", "gomemlimit", "goamd64", "pgo", "gcflags", "tags"} {
		var values []string
		for _, f := range files {
			values = append(values, f.Settings(key)...)
		}
		slices.Sort(values)
		if values = slices.Compact(values); len(values) > 0 {
			p.Machine = append(p.Machine, [2]string{key, strings.Join(values, ", ")})
		}
		if len(values) > 1 {
			p.Warnings = append(p.Warnings, fmt.Sprintf("The results differ in %s. Samples with the same name are pooled all the same.", key))
		}
	}
	if results.InSequence {
		p.Warnings = append(p.Warnings, "Each solver's samples came in one stretch, as with go test -count, so a slow spell of the machine can look like a difference. bfslab bench takes turns.")
	}
	noise := fmt.Sprintf("%.1f%%, from one solver against itself", 100*results.NoiseFloor)
	if results.Estimated && results.NoiseFloor == 0 {
		noise = "not known: the run had no control and no repeats"
	} else if results.Estimated {
		noise = fmt.Sprintf("%.1f%%, estimated from consecutive samples, since the run had no control", 100*results.NoiseFloor)
	}
	p.Machine = append(p.Machine, [2]string{"noise floor", noise})
}

// others lists the benchmarks that are not named as the lab's are.
func others(all []*results.Benchmark) table {
	t := table{Columns: []string{"benchmark", "unit", "median", "samples"}}
	severalPackages := slices.ContainsFunc(all, func(b *results.Benchmark) bool { return b.Get("pkg") != all[0].Get("pkg") })
	for _, b := range all {
		name := b.Get(".fullname")
		if severalPackages {
			name = b.Label()
		}
		for _, unit := range b.Units {
			median := benchunit.Scale(stats.Median(b.Samples[unit]), benchunit.ClassOf(unit))
			t.Rows = append(t.Rows, textRow(plain.Text(name), unit, median, fmt.Sprint(len(b.Samples[unit]))))
		}
	}
	return t
}

func dataURL(mediaType string, data []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data))
}
