package gridio

import (
	"strings"
	"unicode"

	"github.com/bfslab/bfslab/grid"
)

// spacing is how a grid's cells are written.
type spacing int

const (
	unknownSpacing spacing = iota // no row has had two cells yet
	joined
	apart
)

// cells appends the line's cells to dst, and says how they were spaced. With
// even, all the gaps must be equally wide: where no width is declared, nothing
// else would show a blank that was meant as a cell.
func (l *line) cells(dst []char, even bool) ([]char, spacing, error) {
	how, firstGap, gapStart := unknownSpacing, 0, 0
	for i, c := range l.chars {
		if isSeparator(c.r) {
			continue
		}
		gap := l.chars[gapStart:i]
		gapStart, dst = i+1, append(dst, c)
		if i == 0 {
			continue
		}
		this := joined
		if len(gap) > 0 {
			this = apart
		}
		if how == unknownSpacing {
			how, firstGap = this, len(gap)
		}
		switch {
		case this != how:
			return nil, 0, l.at(l.chars[i-len(gap)]).refuse("some cells of this row are set apart and others are not; " +
				"floor is '.', never a blank")
		case hasEmptyField(gap) || even && len(gap) != firstGap:
			return nil, 0, l.at(gap[len(gap)-1]).refuse("an empty field inside a row; write '.' for floor")
		}
	}
	return dst, how, nil
}

func hasEmptyField(gap []char) bool {
	marks, tabs := 0, 0
	for _, c := range gap {
		switch c.r {
		case ',', ';':
			marks++
		case '\t':
			tabs++
		}
	}
	return marks > 1 || tabs > 1
}

// looksLikeRow reports whether the line could be a grid's row, which is never
// skipped as a title.
func (l *line) looksLikeRow() bool {
	if _, _, err := l.cells(nil, false); err != nil {
		return false
	}
	possible, folded, lettered := anyProblem, false, false
	for _, c := range l.chars {
		if !isSeparator(c.r) && c.r != ellipsis {
			possible = possible.with(c.r)
			folded = folded || isFoldedDoorsSymbol(c.r)
			lettered = lettered || 'a' <= c.r|0x20 && c.r|0x20 <= 'e'
		}
	}
	return possible != 0 && !(folded && lettered) // such as "Cases"
}

// mayBeDamagedRow reports whether the line is too like a row of the given
// alphabets to be skipped: it has no letter, is half wall and floor, or is spaced
// like a row and mostly symbols.
func (l *line) mayBeDamagedRow(possible alphabets) bool {
	var total, letters, terrain, strangers int
	lettered := strings.ContainsAny(l.String(), "abcdeABCDE") // then s, g and x are no symbols
	for _, c := range l.chars {
		if isSeparator(c.r) {
			continue
		}
		total++
		if unicode.IsLetter(c.r) {
			letters++
		}
		switch {
		case c.r == grid.Floor || c.r == grid.FireWall || c.r == grid.DoorsWall || c.r == ellipsis:
			terrain++
		case possible.with(c.r) == 0 || lettered && isFoldedDoorsSymbol(c.r):
			strangers++
		default:
			possible = possible.with(c.r)
		}
	}
	_, _, uneven := l.cells(nil, false)
	return letters == 0 || 2*terrain >= total || uneven == nil && (strangers <= 1 || 2*strangers < total)
}

func isFoldedDoorsSymbol(r rune) bool { return r == 's' || r == 'g' || r == 'x' }
