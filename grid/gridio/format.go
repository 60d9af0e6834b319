// Package gridio reads and writes grids in the judges' formats, and reads
// Moving AI maps. docs/formats.md describes them.
//
// The reader takes files as people really have them: pasted, typed, or saved by
// Windows tools and spreadsheets. What could be read in two ways it refuses,
// with an [Error] that gives the place and the cause.
package gridio

import (
	"fmt"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// A Format is a file format. The zero value asks a Reader to detect it.
type Format string

// The formats.
const (
	UVa    Format = "uva"    // Fire: a count, then cases of "rows cols" with J and F
	Single Format = "single" // Fire: one such case and no count
	BAPC   Format = "bapc"   // Fire: a count, then cases of "width height" with @ and *
	CSES   Format = "cses"   // Fire: one case of "rows cols" with A and M
	POJ    Format = "poj"    // Doors: cases of "rows cols", until "0 0"
	Map    Format = "map"    // a Moving AI terrain
)

// ParseFormat returns the format with the given name; for "", the zero Format.
func ParseFormat(name string) (Format, error) {
	if !slices.Contains([]Format{"", UVa, Single, BAPC, CSES, POJ, Map}, Format(name)) {
		return "", fmt.Errorf("unknown format %q; the formats are uva, single, bapc, cses, poj, map", name)
	}
	return Format(name), nil
}

// Problem returns the problem that the format holds, or "" for Map.
func (f Format) Problem() grid.Problem {
	switch f {
	case UVa, Single, BAPC, CSES:
		return grid.ProblemFire
	case POJ:
		return grid.ProblemDoors
	}
	return ""
}

// OneCase reports whether a file of this format holds exactly one grid.
func (f Format) OneCase() bool { return f == Single || f == CSES || f == Map }
