package page

import (
	"fmt"
	"html/template"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bfslab/bfslab/internal/lab/profiles"
	"github.com/bfslab/bfslab/internal/report/text"
)

// profiled is the profiles of one solver on one workload.
type profiled struct {
	Name    string
	Graphs  []flameGraph
	Garbage string // what garbage costs in the CPU profile, or ""
}

type flameGraph struct {
	Root flame
	Top  table
}

// A flame is a box as wide as its share of its caller's.
type flame struct {
	Label, Tip string
	Class      string
	Style      template.CSS
	Callees    []flame
}

func readProfiles(dir string) (all []profiled, err error) {
	folders, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	for _, folder := range folders {
		section := profiled{Name: folder.Name()}
		if err := section.add(filepath.Join(dir, folder.Name(), profiles.CPU.File()), "CPU time"); err != nil {
			return nil, err
		}
		if err := section.add(filepath.Join(dir, folder.Name(), profiles.Memory.File()), "Bytes allocated"); err != nil {
			return nil, err
		}
		if len(section.Graphs) > 0 {
			all = append(all, section)
		}
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s has no folder with a cpu.pprof or mem.pprof; bfslab profile --out writes them", dir)
	}
	return all, nil
}

// add adds the graph of the profile at a path, if there is such a file.
func (section *profiled) add(path, title string) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	p, err := profiles.Parse(file)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	section.Garbage += text.GarbageCosts(p)
	top := table{Table: text.TopFunctions(p), Title: title + ": " + text.ProfileAmount(p, p.Root.Total)}
	section.Graphs = append(section.Graphs, flameGraph{newFlame(p, &p.Root, p.Root.Total), top})
	return nil
}

var inRuntime = regexp.MustCompile(`^(internal/)?runtime[./]`)

func newFlame(p *profiles.Profile, frame *profiles.Frame, callerTotal int64) flame {
	const narrowest = 100 // a frame below one part in so many is left out
	f := flame{
		Label: frame.Name[strings.LastIndex(frame.Name, "/")+1:],
		Tip:   fmt.Sprintf("%s: %s, %s", frame.Name, text.ProfileAmount(p, frame.Total), text.ProfileShare(p, frame.Total)),
		Style: template.CSS(fmt.Sprintf("width:%.2f%%", 100*float64(frame.Total)/float64(max(callerTotal, 1)))),
	}
	if inRuntime.MatchString(frame.Name) {
		f.Class = "runtime"
	}
	for _, callee := range frame.Callees {
		if callee.Total*narrowest >= p.Root.Total {
			f.Callees = append(f.Callees, newFlame(p, callee, frame.Total))
		}
	}
	return f
}
