// Package page turns result files and profiles into one HTML page, which has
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

	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/report/text"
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
	Classics    []classic
	Advice      table
	Loads       []table
	LoadCaption string
	Garbage     [][2]string // the name of a CPU profile, and what garbage costs in it
	Sections    []section
	Others      table
	Profiles    []profiled
}

// A table is a text table, and what only a page can show of it.
type table struct {
	text.Table
	Title      string
	Open       bool
	Thumbnails []template.URL                  // over the headings, if there are any
	marks      map[[2]string]template.HTMLAttr // by solver and heading
}

// Mark returns a cell's class or style.
func (t table) Mark(row, column int) template.HTMLAttr {
	return t.marks[[2]string{t.Rows[row][0], t.Headings[column]}]
}

// New returns the report on files, and on the profiles in profileDirs. Its warnings also go to warn.
func New(files []*benchfile.File, warn func(string), profileDirs ...string) ([]byte, error) {
	if err := checkTimes(files); err != nil {
		return nil, err
	}
	p := page{Style: template.CSS(pageCSS), LoadCaption: text.LoadCaption}
	p.describeRuns(files)
	classicFiles, rest := splitOffClassic(files)
	p.keepRunsApart(classicFiles)
	p.Classics = newClassics(ladder.New(classicFiles...))
	p.keepRunsApart(rest)
	r := ladder.New(rest...)
	p.Advice = adviceTable(ladder.New(classicFiles...), r)
	p.Loads = loadTables(r)
	r = text.WithoutLoad(r)
	p.describeNoise(ladder.New(files...))
	p.Others = others(r.Others)
	for _, warning := range p.Warnings {
		warn(warning)
	}
	for _, problem := range r.GroupBy(ladder.Workload.Section) {
		s, err := newSection(problem)
		if err != nil {
			return nil, err
		}
		p.Sections = append(p.Sections, s)
	}
	for _, dir := range profileDirs {
		found, err := readProfiles(dir)
		if err != nil {
			return nil, err
		}
		p.Profiles = append(p.Profiles, found...)
	}
	for _, profiled := range p.Profiles {
		if profiled.Garbage != "" {
			p.Garbage = append(p.Garbage, [2]string{profiled.Name, profiled.Garbage})
		}
	}
	var html bytes.Buffer
	err := template.Must(template.New("page").Parse(pageHTML)).Execute(&html, p)
	return html.Bytes(), err
}

// checkTimes refuses a time that no clock measured, and that no axis could hold.
func checkTimes(files []*benchfile.File) error {
	for _, f := range files {
		for _, result := range f.Results {
			for _, unit := range []string{benchfile.Time, benchfile.CellTime} {
				seconds, _ := result.Value(unit)
				if (seconds > 1e12 || 0 < seconds && seconds < 1e-24) && bytes.Contains(result.Name, []byte("/impl=")) {
					return fmt.Errorf("%s: %s took %g %s, which cannot be a measured time", f.Name, result.Name, seconds, unit)
				}
			}
		}
	}
	return nil
}

// describeRuns lists the files' settings, and warns of any that differ.
func (p *page) describeRuns(files []*benchfile.File) {
	notSimulated := slices.DeleteFunc(slices.Clone(files), func(f *benchfile.File) bool {
		return slices.Equal(benchfile.ConfigValues("counts", f), []string{string(counts.Simulated)})
	})
	for _, key := range slices.Concat(settings.Keys, []string{"commit"}) {
		values := benchfile.ConfigValues(key, files...)
		if len(values) > 0 {
			p.Machine = append(p.Machine, [2]string{key, strings.Join(values, ", ")})
		}
		if key == "kernel" { // the simulator has no AVX-512, as the text beside its counts says
			values = benchfile.ConfigValues(key, notSimulated...)
		}
		if len(values) > 1 {
			p.Warnings = append(p.Warnings, fmt.Sprintf("the results differ in %s: %s", key, strings.Join(values, ", ")))
		}
	}
	for _, source := range benchfile.ConfigValues("counts", files...) {
		p.CountSource += text.CountSource(counts.Source(source)) + " "
	}
	for _, f := range files {
		if f.Incomplete != "" {
			p.Warnings = append(p.Warnings, f.Incomplete)
		}
	}
}

func (p *page) keepRunsApart(files []*benchfile.File) {
	apart := benchfile.KeepRunsApart(files)
	if apart != nil {
		p.Warnings = benchfile.AppendNew(p.Warnings, strings.Join(apart, " and ")+" are not known to have the same code, settings, grids and solvers, "+
			"so they are shown apart; bfslab compare judges one against another")
	}
}

func (p *page) describeNoise(r ladder.Selection) {
	if r.InSequence {
		p.Warnings = append(p.Warnings, "each solver's samples came in one stretch, as with go test -count, "+
			"so a slow spell of the machine can look like a difference; bfslab bench takes turns")
	}
	noise := text.Percent(r.NoiseFloor) + ", from one solver against itself"
	if !r.NoiseIsMeasured && r.NoiseFloor == 0 {
		noise = "not known: the run had no control and no repeats"
	} else if !r.NoiseIsMeasured {
		noise = text.Percent(r.NoiseFloor) + ", estimated from consecutive samples, since the run had no control"
	}
	p.Machine = append(p.Machine, [2]string{"noise floor", noise})
}

// others lists the benchmarks that are not named as the lab's are.
func others(all []*benchfile.Benchmark) table {
	t := table{Table: text.Table{Headings: []string{"benchmark", "unit", "median", "samples"}}}
	omitted := []string{benchfile.RunKey}
	if !slices.ContainsFunc(all, func(b *benchfile.Benchmark) bool { return b.Get("pkg") != all[0].Get("pkg") }) {
		omitted = append(omitted, "pkg")
	}
	for _, b := range all {
		name := b.Label(omitted...)
		if run := b.Get(benchfile.RunKey); run != "" {
			name += ", " + run
		}
		for _, unit := range b.Units {
			t.Add(text.Escape(name), unit, text.Amount(stats.Median(b.Samples[unit]), unit), fmt.Sprint(len(b.Samples[unit])))
		}
	}
	return t
}

func dataURL(mediaType string, data []byte) template.URL {
	return template.URL("data:" + mediaType + ";base64," + base64.StdEncoding.EncodeToString(data))
}
