package picture

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/bfslab/bfslab/grid"
)

// Text draws the scene in at most width × height characters, and a few lines of
// caption. A grid that is too large is scaled down. With colour it uses ANSI escapes.
func (s *Scene) Text(width, height int, colour bool) string {
	// A character is about twice as tall as wide, so scaling favours the columns.
	down := 1
	across := 1
	for ceilDiv(s.Rows, down) > max(height, 1) || ceilDiv(s.Cols, across) > max(width, 1) {
		if down < 2*across {
			down++
		} else {
			across++
		}
	}
	rows := ceilDiv(s.Rows, down)
	cols := ceilDiv(s.Cols, across)
	symbols := make([]byte, rows*cols)
	ranks := make([]int, rows*cols)
	put := func(cell int, symbol byte, rank int) {
		if i := cell/s.Cols/down*cols + cell%s.Cols/across; rank > ranks[i] {
			symbols[i] = symbol
			ranks[i] = rank
		}
	}
	for cell, symbol := range s.cells {
		if rank(symbol) > 0 && down*across == 1 {
			put(cell, symbol, routeRank+1) // at full size nothing hides under the route
		} else if rank(symbol) > 0 {
			put(cell, symbol, rank(symbol))
		}
	}
	arrows := [256]byte{'U': '^', 'D': 'v', 'L': '<', 'R': '>'}
	for i := len(s.steps); i > 0; i-- {
		put(int(s.path[i]), arrows[s.steps[min(i, len(s.steps)-1)]], routeRank)
	}

	var text strings.Builder
	palette := newPalette()
	for i, symbol := range symbols {
		back := s.groundOf(i/cols*down, i%cols*across, down, across, whole)
		front := inkText
		switch {
		case rank(symbol) > 0:
			back, front = badge(symbol)
		case symbol != 0:
			front = inkRoute
		case back == inkWall:
			symbol = s.wall
		default:
			symbol = grid.Floor
		}
		if colour {
			fmt.Fprintf(&text, "\x1b[38;5;%d;48;5;%dm", ansi(palette[front]), ansi(palette[back]))
		}
		text.WriteByte(symbol)
		if i%cols == cols-1 && colour {
			text.WriteString("\x1b[0m")
		}
		if i%cols == cols-1 {
			text.WriteByte('\n')
		}
	}
	text.WriteString(s.Caption + "\n")
	if len(s.steps) > 0 {
		text.WriteString("^ v < > mark the route.\n")
	}
	if down*across > 1 {
		fmt.Fprintf(&text, "A character stands for %d×%d cells.\n", down, across)
	}
	return text.String()
}

// ansi returns the nearest colour in a terminal's 6×6×6 cube.
func ansi(c color.Color) int {
	r, g, b, _ := c.RGBA()
	level := func(v uint32) int { return max(int(v>>8)-35, 0) / 40 }
	return 16 + 36*level(r) + 6*level(g) + level(b)
}
