package page

import (
	"fmt"
	"html/template"
	"math"
	"slices"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/report/picture"
	"github.com/bfslab/bfslab/internal/report/text"
)

// addHeatMaps adds one for each size, largest first.
func (s *section) addHeatMaps() {
	for _, r := range slices.Backward(s.timed.GroupBy(sizeOf)) {
		heatMap := s.heatMap(r)
		if len(heatMap.Rows) > 0 {
			s.HeatMaps = append(s.HeatMaps, heatMap)
		}
	}
}

// heatMap has a row for each solver, since there are more solvers than families.
func (s *section) heatMap(r ladder.Selection) table {
	size := r.Workloads[0].Size
	t := table{Title: "Size " + size.String(), Open: size == s.Size, marks: map[place]template.HTMLAttr{}}
	t.Headings = []string{"solver"}
	t.Thumbnails = []template.URL{""}
	for _, w := range r.Workloads {
		t.Headings = append(t.Headings, w.Family)
		t.Thumbnails = append(t.Thumbnails, thumbnail(w.Family))
	}
	for _, solver := range r.Solvers {
		cells := []string{solver}
		isEmpty := true
		for _, w := range r.Workloads {
			cell := "-"
			ratio := r.On(w).SpeedUp(solver, s.Base)
			wasCompared := solver != s.Base && ratio.Pairs > 0
			if wasCompared && ladder.Applies(solver, w) {
				cell = text.ShortGain(ratio)
				isEmpty = false
				s.inHeatMaps = append(s.inHeatMaps, ratio)
				if ratio.Significant() {
					t.marks[place{solver, w.Family}] = heat(ratio.Estimate)
				}
			}
			cells = append(cells, cell)
		}
		if !isEmpty {
			t.Add(cells...)
		}
	}
	return t
}

// heat is blue for a gain and orange for a loss, at full strength from 128×.
func heat(speedUp float64) template.HTMLAttr {
	colour := "86,160,225"
	strength := min(math.Abs(math.Log2(speedUp))/7, 1)
	if speedUp < 1 {
		colour = "230,140,30"
	}
	return template.HTMLAttr(fmt.Sprintf(`style="background:rgba(%s,%.2f)"`, colour, 0.1+0.9*strength))
}

// thumbnail is empty for a family that came from a user's file.
func thumbnail(family string) template.URL {
	for _, problem := range workload.Problems {
		g, err := gen.Series{Family: family, Rows: 41, Cols: 41, Seed: 1}.Grid(problem, 0)
		if err == nil {
			png, _ := picture.Thumbnail(g) // writing to memory cannot fail
			return dataURL("image/png", png)
		}
	}
	return ""
}
