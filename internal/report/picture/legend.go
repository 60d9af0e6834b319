package picture

import (
	"fmt"
	"image"
	"strings"

	"github.com/bfslab/bfslab/grid"
)

const (
	lineHeight = 24
	swatchSide = 14
)

// An entry is a label after a swatch of one ink or a ramp of several.
type entry struct {
	inks  []ink
	label string
	at    image.Point
}

type legend struct {
	entries []entry
	clock   image.Point
	bottom  int
}

func (p *painter) legendEntries(animated bool) []entry {
	one := func(colour ink, label string) entry { return entry{inks: []ink{colour}, label: label} }
	entries := []entry{one(inkWall, "wall")}
	switch p.problem {
	case grid.ProblemFire:
		ramp := entry{label: fmt.Sprintf("catches fire at minute 0 to %d", p.lastFire)}
		for shade := range ink(fireShades) {
			ramp.inks = append(ramp.inks, inkFire+shade)
		}
		entries = append(entries, one(inkFloor, "unburnt"), one(inkRoute, "J: runner and route"))
		if animated {
			entries = append(entries, one(inkReach, "within the runner's reach"))
		}
		if p.counts[grid.Flame] > 0 {
			entries = append(entries, one(inkFlame, "F: fire"), ramp)
		}
	case grid.ProblemDoors:
		entries = append(entries, one(inkRoute, "S: start and route"), one(inkText, "G: treasure"), one(inkFloor, "not reached"),
			one(inkRegion, "open from the start"))
		for _, letter := range p.opened {
			entries = append(entries, one(inkRegion+1+ink(letter), fmt.Sprintf("opened by %c", grid.FirstDoor+letter)))
		}
		for letter := range byte(grid.Letters) {
			key := grid.FirstKey + letter
			door := grid.FirstDoor + letter
			if p.counts[key]+p.counts[door] > 0 {
				entries = append(entries, one(inkLetter+ink(letter), fmt.Sprintf("key %c, door %c", key, door)))
			}
		}
	}
	return entries
}

func (e entry) swatchWidth() int { return max(swatchSide, 3*len(e.inks)) }

// layOutLegend flows the caption and the entries into lines below the grid.
func (p *painter) layOutLegend(animated bool) (l legend) {
	right := margin + max(p.area.Dx(), leastWidth)
	pen := image.Pt(margin, p.area.Max.Y+lineHeight)
	newLine := func() { pen = image.Pt(margin, pen.Y+lineHeight) }
	place := func(e entry, width, space int) {
		if pen.X+width > right {
			newLine()
		}
		e.at = pen
		pen.X = pen.X + width + space
		l.entries = append(l.entries, e)
	}
	for word := range strings.FieldsSeq(p.Caption) {
		place(entry{label: word}, widthOf(p.text, word), widthOf(p.text, " "))
	}
	newLine()
	if animated {
		l.clock = pen
		newLine()
	}
	for _, e := range p.legendEntries(animated) {
		place(e, e.swatchWidth()+6+widthOf(p.text, e.label), 18)
	}
	l.bottom = pen.Y + lineHeight
	return l
}

func (l legend) paint(p *painter, c canvas, clock string) {
	c.write(p.text, l.clock.X, l.clock.Y, clock, inkText)
	for _, e := range l.entries {
		x := e.at.X
		if len(e.inks) > 0 {
			swatch := image.Rect(x, e.at.Y-swatchSide/2, x+e.swatchWidth(), e.at.Y+swatchSide/2)
			c.fill(swatch.Inset(-1), inkWall)
			for i, colour := range e.inks {
				swatch.Min.X = x + i*e.swatchWidth()/len(e.inks)
				c.fill(swatch, colour)
			}
			x += e.swatchWidth() + 6
		}
		c.write(p.text, x, e.at.Y, e.label, inkText)
	}
}
