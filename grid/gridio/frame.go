package gridio

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/bfslab/bfslab/grid"
)

// This file reads what stands around the grids: titles, fences, the count, the
// size lines and the closing "0 0".

func (r *Reader) read() (grid.Grid, error) {
	if !r.begun {
		r.begun = true
		return r.readFirst()
	}
	if err := r.readFilledLine(); err != nil {
		return nil, err
	}
	if err := r.skipCaseTitle(); err != nil {
		return nil, err
	}
	l := &r.current
	atEnd := l.kind == endOfInput || l.kind == fence || l.isTerminator()
	switch {
	case atEnd && r.cases < r.announced:
		return nil, l.start().refuse(fmt.Sprintf("%s announced and %s after %d; add the rest, or fix the count",
			were(r.announced), l.arrival(), r.cases))
	case atEnd:
		return nil, r.readEnd()
	case r.finished:
		return nil, l.start().refuse(fmt.Sprintf("%s follows the last row; remove it, or fix the height", l.excerpt()))
	case l.kind == text && r.cases > 0 && l.looksLikeRow():
		return nil, l.start().refuse(fmt.Sprintf("the row %s follows the last row of case %d; fix that case's size, or add a size line here",
			l.excerpt(), r.cases))
	case r.cases == r.announced:
		return nil, l.start().refuse(fmt.Sprintf("%s announced and more follows: %s; fix the count, or remove the rest",
			were(r.announced), l.excerpt()))
	case l.kind == numeric:
		size, err := l.numbers()
		if err != nil {
			return nil, err
		} else if len(size) == 2 {
			return r.readSized(l.start(), size[0], size[1])
		}
	case r.cases == 0 && r.announced == 1 && l.looksLikeRow():
		return r.readBare()
	}
	return nil, l.start().refuse(fmt.Sprintf("expected a size line of two numbers, such as \"4 5\", and found %s; fix or remove the line",
		l.excerpt()))
}

func were(cases int) string {
	if cases == 1 {
		return "1 case was"
	}
	return plural(cases, "case") + " were"
}

// readFirst reads up to and including the first grid.
func (r *Reader) readFirst() (grid.Grid, error) {
	if err := r.skipTitle(); err != nil {
		return nil, err
	}
	r.pastTitle = true
	l := &r.current
	switch {
	case l.kind == endOfInput || l.kind == fence:
		return nil, l.start().refuse("the input holds no grid; it should have a size line such as \"4 5\", and then the rows")
	case l.isMapHeader():
		return r.readMap()
	case r.options.Format == Map:
		return nil, l.start().refuse("a map starts with the line \"type octile\", and this input does not")
	case l.kind == text:
		return r.readBare()
	}
	numbers, err := l.numbers()
	switch {
	case err != nil:
		return nil, err
	case len(numbers) == 3 && numbers[0] > 0:
		r.announced = numbers[0]
		return r.readSized(l.start(), numbers[1], numbers[2])
	case len(numbers) == 1:
		r.announced = numbers[0]
	default:
		r.unreadLine()
	}
	return r.read()
}

// skipTitle moves to the first line of data. Text is a title only where a
// number, a map's header or an opening fence follows it. Before a bare grid it
// might be a damaged row, and skipping that would change the answer.
func (r *Reader) skipTitle() error {
	var title line
	last := 0
	l := &r.current
	for {
		if err := r.readFilledLine(); err != nil {
			return err
		}
		if l.kind != text || l.isMapHeader() || l.looksLikeRow() {
			break
		}
		last = l.number
		if title.number == 0 {
			title = *l
			title.chars = slices.Clone(l.chars)
		}
	}
	switch {
	case l.kind == fence && !r.pastTitle:
		r.noteSkipped(lineRange(cmp.Or(title.number, l.number), l.number), "the code fence, with any title")
		r.pastTitle = true
		return r.skipTitle()
	case title.number == 0:
		return nil
	case l.kind == numeric && !l.isTerminator() || l.isMapHeader():
		r.noteSkipped(lineRange(title.number, last), "the title "+title.excerpt())
		return nil
	}
	return r.refuseAsRow(&title)
}

// skipCaseTitle moves past the text, if any, that stands between a case or the
// count and the next size line. It stops at a line that might be a row.
func (r *Reader) skipCaseTitle() error {
	l := &r.current
	isTitle := func() bool { return l.kind == text && !l.looksLikeRow() && !l.mayBeDamagedRow(r.alphabets) }
	if r.finished || r.cases == r.announced || !isTitle() {
		return nil
	}
	start, excerpt, last := l.start(), l.excerpt(), 0
	for isTitle() {
		last = l.number
		if err := r.readFilledLine(); err != nil {
			return err
		}
	}
	if l.kind != numeric || len(l.words()) != 2 || l.isTerminator() {
		return start.refuse(fmt.Sprintf("%s is not a row, and no size line such as \"4 5\" follows it, as one would a title; "+
			"fix or remove the line", excerpt))
	}
	r.noteSkipped(lineRange(start.line, last), "the title "+excerpt)
	return nil
}

// refuseAsRow explains why a line that cannot be a title is no row either.
func (r *Reader) refuseAsRow(l *line) error {
	refuse := func(at position, fault string) error {
		return at.refuse(fmt.Sprintf("%s is not a row of a grid, because of %s; fix it, or if it is a title, "+
			"follow it with a size line or a code fence", l.excerpt(), fault))
	}
	possible := r.alphabets
	for _, c := range l.chars {
		if isSeparator(c.r) || c.r == ellipsis {
			continue
		}
		if c.r == 0 {
			return l.at(c).refuse(`the input holds '\x00', so it is not UTF-8 or UTF-16 text; save it as one of those`)
		}
		possible = possible.with(c.r)
		if possible == 0 {
			return refuse(l.at(c), fmt.Sprintf("%q", c.r))
		}
	}
	if _, _, err := l.cells(nil, true); err != nil {
		return err
	}
	return refuse(l.start(), "lower-case s, g or x beside keys or doors")
}

func lineRange(first, last int) string {
	if first == last {
		return fmt.Sprintf("line %d", first)
	}
	return fmt.Sprintf("lines %d-%d", first, last)
}

// readEnd checks that nothing follows the current line, which ends the data.
func (r *Reader) readEnd() error {
	for r.current.kind != endOfInput {
		end := fmt.Sprintf("%s on line %d", r.current.excerpt(), r.current.number)
		if r.current.kind == fence {
			r.noteSkipped(lineRange(r.current.number, r.current.number), "the code fence")
		}
		if err := r.readFilledLine(); err != nil {
			return err
		}
		if l := &r.current; l.kind != endOfInput && l.kind != fence && !l.isTerminator() {
			return l.start().refuse(fmt.Sprintf("%s follows the closing %s; remove the one or the other", l.excerpt(), end))
		}
	}
	return io.EOF
}
