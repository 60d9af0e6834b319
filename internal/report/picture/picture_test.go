package picture

import (
	"bytes"
	"image/gif"
	"image/png"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/testenv"
)

func scene(t *testing.T, problem grid.Problem, family string, rows, cols int) *Scene {
	g, err := gen.Series{Family: family, Rows: rows, Cols: cols, Seed: 1}.Grid(problem, 0)
	if err != nil {
		t.Fatal(err)
	}
	return NewScene(g)
}

func TestTextFitsAndKeepsTheStart(t *testing.T) {
	for _, shape := range [][2]int{{9, 9}, {300, 300}, {9, 5000}, {5000, 9}} {
		s := scene(t, grid.ProblemFire, "rooms", shape[0], shape[1])
		drawing, _, _ := strings.Cut(s.Text(80, 20, false), s.Caption)
		lines := strings.Fields(drawing)
		if len(lines) > 20 || len(lines[0]) > 80 || strings.Count(drawing, "J") != 1 || strings.Contains(drawing, "\x1b") {
			t.Errorf("%v:\n%s", shape, drawing)
		}
		if !strings.Contains(s.Text(80, 20, true), "\x1b[") {
			t.Error("no colour")
		}
	}
}

func TestPNGShowsTheRouteAndTheGround(t *testing.T) {
	for problem, ground := range map[grid.Problem]ink{grid.ProblemFire: inkFire + 5, grid.ProblemDoors: inkRegion + grid.Letters} {
		for _, side := range []int{30, 1100} {
			s := scene(t, problem, "open", side, side)
			file, err := s.PNG()
			if err != nil {
				t.Fatal(err)
			}
			picture, err := png.Decode(bytes.NewReader(file))
			if err != nil {
				t.Fatal(err)
			}
			counts := map[int]int{}
			palette := newPalette()
			area := s.newPainter(s.pixels()).area
			for y := area.Min.Y; y < area.Max.Y; y += 3 {
				for x := area.Min.X; x < area.Max.X; x += 3 {
					counts[palette.Index(picture.At(x, y))]++
				}
			}
			if counts[int(inkRoute)] < 40 || counts[int(ground)] < 40 {
				t.Errorf("%s %d: the inks come %v times", problem, side, counts)
			}
		}
	}
}

func TestALongRaceIsASmallGIF(t *testing.T) {
	testenv.Long(t)
	for _, s := range []*Scene{scene(t, grid.ProblemFire, "corridor", 1000, 1000), scene(t, grid.ProblemDoors, "maze", 19, 19)} {
		file, err := s.GIF()
		if err != nil {
			t.Fatal(err)
		}
		animation, err := gif.DecodeAll(bytes.NewReader(file))
		if err != nil || len(animation.Image) != mostFrames || len(file) > 1<<20 || bytes.Equal(animation.Image[20].Pix, animation.Image[40].Pix) {
			t.Errorf("%s: %d bytes, %v", s.Caption, len(file), err)
		}
	}
}
