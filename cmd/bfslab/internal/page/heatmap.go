package page

import (
	"fmt"
	"html/template"
	"math"
	"slices"
	"strings"

	"github.com/bfslab/bfslab/cmd/bfslab/internal/picture"
	"github.com/bfslab/bfslab/cmd/bfslab/internal/text"
	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
	"github.com/bfslab/bfslab/internal/workload"
)

// addHeatMaps adds one for each size, largest first, and chooses the main size:
// the largest of those with the most results.
func (s *section) addHeatMaps() {
	most := 0
	sizes := ladder.Distinct(s.timed, sizeOf)
	for _, size := range sizes {
		count := 0
		for _, w := range s.ofSize(size) {
			count += len(s.results.Having(results.Time, w))
		}
		if count >= most {
			s.Size, most = size, count
		}
	}
	for _, size := range slices.Backward(sizes) {
		if heatMap := s.heatMap(s.ofSize(size)); len(heatMap.Rows) > 0 {
			s.HeatMaps = append(s.HeatMaps, titledTable{"Size " + size.String(), heatMap, size == s.Size})
		}
	}
}

// heatMap has a row for each solver, since there are more of those than families.
func (s *section) heatMap(workloads []ladder.Workload) table {
	t := table{Columns: []string{"solver"}, Thumbnails: []template.URL{""}}
	for _, w := range workloads {
		t.Columns, t.Thumbnails = append(t.Columns, w.Family), append(t.Thumbnails, thumbnail(w.Family))
	}
	for _, solver := range s.timedOnAny(workloads) {
		line, isEmpty := row{Name: solver}, true
		for _, w := range workloads {
			c, ratio := cell{Text: "-"}, s.results.SpeedUp(solver, s.Base(), w)
			if ladder.Applies(solver, w) && ratio.Rounds > 0 && solver != s.Base() {
				c.Text, isEmpty = strings.Replace(text.Gain(ratio), text.Unclear, "none", 1), false
				s.shown = append(s.shown, ratio)
				if ratio.Significant() {
					c.Style = heat(ratio.Estimate)
				}
			}
			line.Cells = append(line.Cells, c)
		}
		if !isEmpty {
			t.Rows = append(t.Rows, line)
		}
	}
	return t
}

// heat is blue for a gain and orange for a loss, at full strength from 128×.
func heat(speedUp float64) template.CSS {
	colour, strength := "86,160,225", min(math.Abs(math.Log2(speedUp))/7, 1)
	if speedUp < 1 {
		colour = "230,140,30"
	}
	return template.CSS(fmt.Sprintf("background:rgba(%s,%.2f)", colour, 0.1+0.9*strength))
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
