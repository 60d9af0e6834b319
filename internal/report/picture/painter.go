package picture

import (
	"image"
	"image/color"
	"slices"

	"github.com/bfslab/bfslab/grid"
	"golang.org/x/image/font"
)

const (
	margin      = 12
	leastWidth  = 520 // for the legend
	largestCell = 64
	leastBadge  = 17 // pixels across, so that its letter can be read
	mostBadges  = 60 // of one kind; more are drawn at their true size
)

// A painter draws a scene at one scale.
type painter struct {
	*Scene
	zoom, shrink int // pixels a cell, and cells a pixel; one of them is 1
	area         image.Rectangle
	badges       []int32 // the cells that get one, the most important last
	counts       [256]int
	palette      color.Palette
	text, letter font.Face
}

func (s *Scene) newPainter(mostPixels int) *painter {
	side := max(s.Rows, s.Cols)
	p := &painter{Scene: s, zoom: min(max(mostPixels/side, 1), largestCell), shrink: ceilDiv(side, mostPixels), palette: newPalette(),
		text: newFace(15)}
	p.area = image.Rect(0, 0, ceilDiv(s.Cols, p.shrink)*p.zoom, ceilDiv(s.Rows, p.shrink)*p.zoom).Add(image.Pt(margin, margin))
	p.letter = newFace(p.badgeSide() * 3 / 4)
	for _, symbol := range s.cells {
		p.counts[symbol]++
	}
	p.badges = make([]int32, 0, len(s.cells)-p.counts[grid.Floor]-p.counts[s.wall])
	for cell, symbol := range s.cells {
		if rank(symbol) > 0 {
			p.badges = append(p.badges, int32(cell))
		}
	}
	slices.SortStableFunc(p.badges, func(a, b int32) int { return rank(s.cells[a]) - rank(s.cells[b]) })
	return p
}

func (p *painter) badgeSide() int { return max(p.zoom*4/5, leastBadge) }

func (p *painter) centre(cell int) image.Point {
	return p.area.Min.Add(image.Pt(cell%p.Cols/p.shrink*p.zoom+p.zoom/2, cell/p.Cols/p.shrink*p.zoom+p.zoom/2))
}

// paint draws the scene at a time, with the first steps of its route.
func (p *painter) paint(time int32, steps int, clock string) canvas {
	legend := p.layOutLegend(time != whole)
	c := newCanvas(max(p.area.Dx(), leastWidth)+2*margin, legend.bottom, p.palette)
	p.paintGround(c, time)
	p.paintRoute(c, p.path[:min(steps+1, len(p.path))])
	hasArrived := steps > 0 && steps == len(p.steps)
	if p.problem == grid.ProblemFire && hasArrived {
		exit := p.centre(int(p.path[steps]))
		c.disc(exit, p.badgeSide()/3+2, inkPaper)
		c.disc(exit, p.badgeSide()/3, inkRoute)
	}
	for _, cell := range p.badges {
		p.paintBadge(c, p.centre(int(cell)), p.cells[cell])
	}
	if 0 < steps && steps < len(p.steps) {
		p.paintBadge(c, p.centre(int(p.path[steps])), p.cells[p.path[0]])
	}
	legend.paint(p, c, clock)
	return c
}

func (p *painter) paintGround(c canvas, time int32) {
	const ruledFrom = 14 // pixels a cell, from which gaps show the cells
	gap := min(p.zoom/ruledFrom, 1)
	for row := 0; row < p.Rows; row += p.shrink {
		for col := 0; col < p.Cols; col += p.shrink {
			x := p.area.Min.X + col/p.shrink*p.zoom
			y := p.area.Min.Y + row/p.shrink*p.zoom
			if colour := p.groundOf(row, col, p.shrink, p.shrink, time); p.zoom == 1 {
				c.Pix[y*c.Stride+x] = uint8(colour)
			} else {
				c.fill(image.Rect(x, y, x+p.zoom-gap, y+p.zoom-gap), colour)
			}
		}
	}
}

func (p *painter) paintRoute(c canvas, path []int32) {
	thickness := max(p.zoom/4, 3)
	if p.zoom < 6 && len(p.path) > 20*(p.Rows+p.Cols) {
		thickness = max(p.zoom/2, 1) // a thick line would fill a maze
	}
	for i := 1; i < len(path); i++ {
		c.fill(square(p.centre(int(path[i-1])), thickness).Union(square(p.centre(int(path[i])), thickness)), inkRoute)
	}
}

// paintBadge draws a door as a square, and anything else as a disc.
func (p *painter) paintBadge(c canvas, at image.Point, symbol byte) {
	fill, letter := badge(symbol)
	side := p.badgeSide()
	areManyDoors := grid.IsDoor(symbol) && p.counts[symbol] > 4
	areMany := p.counts[symbol] > mostBadges || areManyDoors
	crowded := areMany && p.zoom < leastBadge
	switch {
	case crowded && grid.IsDoor(symbol):
		c.fill(square(at, max(p.zoom, 2)), fill)
		return
	case crowded:
		c.fill(square(at, p.zoom), fill)
		return
	case grid.IsDoor(symbol):
		c.fill(square(at, side+2), inkText)
		c.fill(square(at, side), fill)
	default:
		c.disc(at, side/2+1, letter)
		c.disc(at, side/2, fill)
	}
	c.write(p.letter, at.X-widthOf(p.letter, string(symbol))/2, at.Y, string(symbol), letter)
}
