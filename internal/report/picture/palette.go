package picture

import (
	"image/color"

	"github.com/bfslab/bfslab/grid"
)

// An ink is an index into the palette.
type ink uint8

const fireShades = 32

const (
	inkClear ink = iota // transparent: unchanged since the last frame
	inkPaper
	inkText
	inkWall
	inkFloor
	inkReach
	inkRoute
	inkFlame
	inkRegion                                // before any door, and then one for each letter
	inkLetter = inkRegion + 1 + grid.Letters // one for each letter
	inkFire   = inkLetter + grid.Letters     // from the first minute to the last
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func mix(a, b color.RGBA, share float64) color.RGBA {
	part := func(a, b uint8) uint8 { return uint8(float64(a)*(1-share) + float64(b)*share) }
	return color.RGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}

// newPalette uses Okabe and Ito's colours for the letters, and a fire that
// varies in lightness, so that colour-blind readers can tell them apart.
func newPalette() color.Palette {
	white := rgb(0xffffff)
	p := color.Palette{color.RGBA{}, white, rgb(0), rgb(0x3a3d44), rgb(0xf1f1ee), rgb(0xa8d4f2), rgb(0x0b3fc4), rgb(0x7a0c0c), rgb(0xc9cdd6)}
	letters := []uint32{0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0xcc79a7}
	for _, hex := range letters {
		p = append(p, mix(rgb(hex), white, 0.45))
	}
	for _, hex := range letters {
		p = append(p, rgb(hex))
	}
	for i := range fireShades {
		if share := 2 * float64(i) / (fireShades - 1); share < 1 {
			p = append(p, mix(rgb(0xd7301f), rgb(0xfc9a4f), share))
		} else {
			p = append(p, mix(rgb(0xfc9a4f), rgb(0xffefa8), share-1))
		}
	}
	for i := 1; i < 8; i++ { // greys for the edges of text
		p = append(p, mix(rgb(0), white, float64(i)/8))
	}
	return p
}

// badge returns the colours of the marker for a symbol, and of its letter.
func badge(symbol byte) (fill, letter ink) {
	switch {
	case symbol == grid.Flame:
		return inkFlame, inkPaper
	case symbol == grid.Treasure:
		return inkText, inkPaper
	case grid.IsKey(symbol):
		return inkLetter + ink(symbol-grid.FirstKey), inkText
	case grid.IsDoor(symbol):
		return inkLetter + ink(symbol-grid.FirstDoor), inkText
	}
	return inkRoute, inkPaper
}
