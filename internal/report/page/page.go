// Package page turns result files and profiles into one HTML page. It is the work of bfslab report.
//
// [New] sorts the files' results into the parts of the page, and fills in a struct for each. page.html then only
// lays those out. Its tables come from package text, which the terminal uses too, and its charts from package chart.
//
//	classic.go   the classic five, from a run of bench/classic
//	advice.go    which solver to use where, and the tables for a server
//	section.go   a problem's ladder, with heatmap.go, sweep.go and scaling.go
//	flame.go     flame graphs of the profiles
//
// A part is left out if the files have nothing for it. Package text says how to add a column to a table.
//
// The page has no script and loads nothing, so it opens offline and can be mailed. Names come from
// users' files, and html/template keeps every one of them text.
package page

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/abtest/counts"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lists"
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
	Machine     []entry
	Warnings    []string
	CountSource string
	Classics    []classic
	Advice      table
	Loads       []table
	LoadCaption string
	Garbage     []entry // the name of a CPU profile, and what garbage costs in it
	Sections    []section
	Others      table
	Profiles    []profiled
}

// HasHeatMaps reports whether any section has one.
func (p page) HasHeatMaps() bool {
	return slices.ContainsFunc(p.Sections, func(s section) bool { return len(s.HeatMaps) > 0 })
}

// An entry is a line of a list.
type entry struct{ Name, Value string }

// A place is a cell of a table, by the first cell of its row and by its heading.
type place struct{ row, heading string }

// A table is a text table, and what only a page can show of it.
type table struct {
	text.Table
	Title      string
	Open       bool
	Thumbnails []template.URL // over the headings, if there are any
	marks      map[place]template.HTMLAttr
}

// Mark returns a cell's class or style.
func (t table) Mark(row, column int) template.HTMLAttr {
	return t.marks[place{t.Rows[row][0], t.Headings[column]}]
}

// Options are what a page has beside the results.
type Options struct {
	Table       []impls.Info // of solvers, for their ideas
	ProfileDirs []string     // that bfslab profile wrote
	Warn        func(string) // gets each of the page's warnings too
}

// New returns the report on files.
func New(files []*benchfile.File, options Options) ([]byte, error) {
	if err := checkTimes(files); err != nil {
		return nil, err
	}
	p := page{Style: template.CSS(pageCSS), LoadCaption: text.LoadCaption}
	p.describeRuns(files)
	if err := p.addResults(files, options.Table); err != nil {
		return nil, err
	}
	p.describeNoise(ladder.New(files...))
	for _, warning := range p.Warnings {
		options.Warn(warning)
	}
	for _, dir := range options.ProfileDirs {
		if err := p.addProfiles(dir); err != nil {
			return nil, err
		}
	}
	var html bytes.Buffer
	err := template.Must(template.New("page").Parse(pageHTML)).Execute(&html, p)
	return html.Bytes(), err
}

func (p *page) addResults(files []*benchfile.File, table []impls.Info) error {
	classicFiles, otherFiles := splitOffClassic(files)
	p.keepRunsApart(classicFiles)
	classicRun := ladder.New(classicFiles...)
	p.Classics = newClassics(classicRun)
	p.keepRunsApart(otherFiles)
	rest := ladder.New(otherFiles...)
	rest.Table = table
	p.Advice = adviceTable(classicRun, rest)
	p.Loads = loadTables(rest)
	p.Others = others(rest.Others)
	for _, problem := range text.WithoutLoad(rest).GroupBy(ladder.Workload.Section) {
		s, err := newSection(problem)
		if err != nil {
			return err
		}
		p.Sections = append(p.Sections, s)
	}
	return nil
}

func (p *page) addProfiles(dir string) error {
	found, err := readProfiles(dir)
	if err != nil {
		return err
	}
	p.Profiles = append(p.Profiles, found...)
	for _, profiled := range found {
		if profiled.Garbage != "" {
			p.Garbage = append(p.Garbage, entry{profiled.Name, profiled.Garbage})
		}
	}
	return nil
}

// checkTimes refuses a time that no clock measured, and that no axis could hold.
func checkTimes(files []*benchfile.File) error {
	for _, f := range files {
		for _, result := range f.Results {
			for _, unit := range []string{benchfile.Time, benchfile.CellTime} {
				seconds, _ := result.Value(unit)
				isTooShort := 0 < seconds && seconds < 1e-24
				isImpossible := isTooShort || seconds > 1e12
				if isImpossible && bytes.Contains(result.Name, []byte("/impl=")) {
					return fmt.Errorf("%s: %s took %g %s, which cannot be a measured time", f.Name, result.Name, seconds, unit)
				}
			}
		}
	}
	return nil
}

// describeRuns lists the files' settings, and warns of any that differ.
func (p *page) describeRuns(files []*benchfile.File) {
	notSimulated := lists.Filter(files, func(f *benchfile.File) bool {
		return !slices.Equal(benchfile.ConfigValues("counts", f), []string{string(counts.Simulated)})
	})
	for _, key := range slices.Concat(settings.Keys, []string{"commit"}) {
		values := benchfile.ConfigValues(key, files...)
		if len(values) > 0 {
			p.Machine = append(p.Machine, entry{key, strings.Join(values, ", ")})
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
	apart := ladder.KeepRunsApart(files)
	if apart != nil {
		p.Warnings = lists.AppendNew(p.Warnings, strings.Join(apart, " and ")+" are not known to have the same code, settings, grids and solvers, "+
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
	p.Machine = append(p.Machine, entry{"noise floor", noise})
}

// others lists the benchmarks that are not named as the lab's are.
func others(all []*benchfile.Benchmark) table {
	t := table{Table: text.Table{Headings: []string{"benchmark", "unit", "median", "samples"}}}
	omitted := []string{ladder.RunKey}
	if !slices.ContainsFunc(all, func(b *benchfile.Benchmark) bool { return b.Get("pkg") != all[0].Get("pkg") }) {
		omitted = append(omitted, "pkg")
	}
	for _, b := range all {
		name := b.Label(omitted...)
		if run := b.Get(ladder.RunKey); run != "" {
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
