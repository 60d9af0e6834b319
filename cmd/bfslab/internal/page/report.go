// Package report turns result files and profiles into one HTML page, which has
// no script and loads nothing. html/template keeps every name text.
package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	plain "github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	settings "github.com/bfslab/bfslab/internal/measure/setting"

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
// Its warnings also go to warn.
func Page(files []*results.File, warn func(string), profileDirs ...string) ([]byte, error) {
	if err := checkTimes(files); err != nil {
		return nil, err
	}
	warnings := differences(files)
	if names := results.KeepRunsApart(files); names != nil {
		warnings = append(warnings, strings.Join(names, " and ")+" are not known to have the same code, settings and grids, so they are shown apart; bfslab compare judges one against another")
	}
	for _, warning := range warnings {
		warn(warning)
	}
	results := ladder.New(files...)
	p := page{Style: template.CSS(pageCSS), Warnings: warnings, Others: others(results.Others)}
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

// differences lists the settings in which files differ, and the runs that were cut off.
func differences(files []*results.File) (warnings []string) {
	for _, key := range slices.Concat(settings.SettingKeys, []string{"commit"}) {
		if values := results.Settings(key, files...); len(values) > 1 {
			warnings = append(warnings, fmt.Sprintf("the results differ in %s: %s", key, strings.Join(values, ", ")))
		}
	}
	for _, f := range files {
		if f.CutOff != "" {
			warnings = append(warnings, f.CutOff)
		}
	}
	return warnings
}

func (p *page) describeMachine(files []*results.File, timed *ladder.Results) {
	for _, key := range slices.Concat(settings.SettingKeys, []string{"commit"}) {
		if values := results.Settings(key, files...); len(values) > 0 {
			p.Machine = append(p.Machine, [2]string{key, strings.Join(values, ", ")})
		}
	}
	if timed.InSequence {
		p.Warnings = append(p.Warnings, "each solver's samples came in one stretch, as with go test -count, so a slow spell of the machine can look like a difference; bfslab bench takes turns")
	}
	noise := fmt.Sprintf("%.1f%%, from one solver against itself", 100*timed.NoiseFloor)
	if timed.Estimated && timed.NoiseFloor == 0 {
		noise = "not known: the run had no control and no repeats"
	} else if timed.Estimated {
		noise = fmt.Sprintf("%.1f%%, estimated from consecutive samples, since the run had no control", 100*timed.NoiseFloor)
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
			name += " pkg=" + b.Get("pkg")
		}
		if run := b.Get(results.RunKey); run != "" {
			name += ", " + run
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
