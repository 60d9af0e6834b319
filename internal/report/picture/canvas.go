package picture

import (
	"image"
	"image/color"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// canvas is an image that is drawn on with inks.
type canvas struct{ *image.Paletted }

func newCanvas(width, height int, palette color.Palette) canvas {
	c := canvas{image.NewPaletted(image.Rect(0, 0, width, height), palette)}
	c.fill(c.Rect, inkPaper)
	return c
}

func (c canvas) fill(r image.Rectangle, colour ink) {
	r = r.Intersect(c.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := c.Pix[y*c.Stride:][r.Min.X:r.Max.X]
		for x := range row {
			row[x] = uint8(colour)
		}
	}
}

func (c canvas) disc(centre image.Point, radius int, colour ink) {
	for dy := -radius; dy <= radius; dy++ {
		dx := 0
		for (dx+1)*(dx+1)+dy*dy <= radius*radius+radius {
			dx++
		}
		c.fill(image.Rect(centre.X-dx, centre.Y+dy, centre.X+dx+1, centre.Y+dy+1), colour)
	}
}

// square returns the square of the given side around centre.
func square(centre image.Point, side int) image.Rectangle {
	return image.Rect(0, 0, side, side).Add(centre).Sub(image.Pt(side/2, side/2))
}

// write draws text from x, with its capitals centred on y.
func (c canvas) write(face font.Face, x, y int, text string, colour ink) {
	pen := font.Drawer{Dst: c, Src: image.NewUniform(c.Palette[colour]), Face: face, Dot: fixed.P(x, y+face.Metrics().CapHeight.Round()/2)}
	pen.DrawString(text)
}

func widthOf(face font.Face, text string) int { return font.MeasureString(face, text).Ceil() }

func newFace(pixels int) font.Face {
	// Neither call can fail on the embedded font.
	parsed, _ := opentype.Parse(gomedium.TTF)
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(pixels), DPI: 72, Hinting: font.HintingFull})
	return face
}
