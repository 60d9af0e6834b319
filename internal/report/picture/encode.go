package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/gif"
	"image/png"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// pixels returns the most pixels along a side: a grid of up to 1024 cells a
// side gets at least one for each.
func (s *Scene) pixels() int { return min(max(800, s.Rows, s.Cols), 1024) }

// PNG draws the fire's arrival times, or the regions that each door opens, with
// the route and a legend.
func (s *Scene) PNG() ([]byte, error) {
	return encodePNG(s.newPainter(s.pixels()).paint(whole, len(s.steps), ""))
}

// Thumbnail draws only walls, floor, fires and doors, a pixel for each cell.
func Thumbnail(g grid.Grid) ([]byte, error) {
	c := newCanvas(g.Cols(), g.Rows(), newPalette())
	for i, symbol := range g.Cells() {
		colour := inkFloor
		if symbol == grid.FireWall || symbol == grid.DoorsWall {
			colour = inkWall
		} else if symbol != grid.Floor {
			colour, _ = badge(symbol)
		}
		c.Pix[i] = uint8(colour)
	}
	return encodePNG(c)
}

func encodePNG(c canvas) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, c.Paletted)
	return file.Bytes(), err
}

// mostFrames keeps a GIF small however long the search takes.
const mostFrames = 60

// GIF animates the race, or the doors opening and then the route.
func (s *Scene) GIF() ([]byte, error) {
	const (
		seconds = 6
		hold    = 300
	) // delays are in hundredths of a second
	p := s.newPainter(s.pixels())
	frames := min(int(s.end)+1, mostFrames)
	var animation gif.GIF
	var shown []uint8
	for i := range frames {
		time := int32(int64(s.end) * int64(i) / int64(max(frames-1, 1)))
		steps := int(time)
		clock := fmt.Sprintf("minute %d", time)
		if s.problem != grid.ProblemFire {
			steps = 0
			clock = s.doorsOpenAt(time)
		}
		if i == frames-1 {
			steps = len(s.steps)
		}
		frame := p.paint(time, steps, clock).Paletted
		shown = keepChanges(frame, shown)
		animation.Image = append(animation.Image, frame)
		animation.Delay = append(animation.Delay, min(100*seconds/frames, 50))
		animation.Disposal = append(animation.Disposal, gif.DisposalNone)
	}
	animation.Delay[frames-1] = hold
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &animation)
	return file.Bytes(), err
}

func (s *Scene) doorsOpenAt(time int32) string {
	if s.region(time) == 0 {
		return "no door is open"
	}
	text := "open:"
	for _, letter := range s.opened[:s.region(time)] {
		text += " " + string(grid.FirstDoor+letter)
	}
	return text
}

// keepChanges makes the pixels of frame that are already shown transparent,
// which compresses to almost nothing. It returns what is shown afterwards.
func keepChanges(frame *image.Paletted, shown []uint8) []uint8 {
	next := slices.Clone(frame.Pix)
	for i, colour := range shown {
		if frame.Pix[i] == colour {
			frame.Pix[i] = uint8(inkClear)
		}
	}
	return next
}
