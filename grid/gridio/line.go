package gridio

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const ellipsis = '…'

// char is a character and its column.
type char struct {
	r      rune
	column int32
}

type lineKind int

const (
	blank       lineKind = iota
	emptyFields          // only commas and semicolons: a spreadsheet's empty row
	fence                // of a Markdown code block
	numeric              // starts with a digit or a sign
	text                 // a row, or a title
	endOfInput
)

// A line is decoded text without the spaces and separators around it.
type line struct {
	number int
	kind   lineKind
	chars  []char
	// What was trimmed: a comma or a semicolon before or after, and a tab anywhere.
	leadingField, trailingField, hadTab bool
	length                              int // in characters, before trimming
}

func isSeparator(r rune) bool { return r == ' ' || r == '\t' || r == ',' || r == ';' }

// decode makes l the line raw, reusing its memory.
func (l *line) decode(number int, raw []byte) {
	chars := l.chars[:0]
	for column := int32(1); len(raw) > 0; column++ {
		r, size := rune(raw[0]), 1
		if r >= utf8.RuneSelf {
			r, size = decodeSpecial(raw)
		} else if r == '\f' || r == '\v' {
			r = ' '
		}
		raw = raw[size:]
		if r >= 0 {
			chars = append(chars, char{r, column})
		}
	}
	chars = unquote(chars)

	start, end := 0, len(chars)
	for start < end && isSeparator(chars[start].r) {
		start++
	}
	for start < end && isSeparator(chars[end-1].r) {
		end--
	}
	isMark := func(c char) bool { return c.r == ',' || c.r == ';' }
	*l = line{
		number: number, length: len(chars), hadTab: slices.ContainsFunc(chars, func(c char) bool { return c.r == '\t' }),
		leadingField: slices.ContainsFunc(chars[:start], isMark), trailingField: slices.ContainsFunc(chars[end:], isMark),
	}
	l.chars = append(chars[:0], chars[start:end]...)
	l.kind = l.classify()
}

// decodeSpecial decodes a character outside ASCII. Any space becomes a plain
// one, and one with no width becomes -1.
func decodeSpecial(raw []byte) (r rune, size int) {
	r, size = utf8.DecodeRune(raw)
	switch {
	case size == 1 && raw[0] == 0x85: // as Windows-1252 has it
		return ellipsis, size
	case size == 1 && raw[0] == 0xa0, unicode.Is(unicode.Zs, r):
		return ' ', size
	case r == '\ufeff' || r == '\u200b':
		return -1, size
	}
	return r, size
}

// unquote drops a spreadsheet's quotes, if each pair encloses a whole field.
func unquote(chars []char) []char {
	inside := false
	for i, c := range chars {
		if c.r != '"' {
			continue
		}
		beside := i - 1
		if inside {
			beside = i + 1
		}
		if beside >= 0 && beside < len(chars) && !isSeparator(chars[beside].r) {
			return chars
		}
		inside = !inside
	}
	if inside {
		return chars
	}
	return slices.DeleteFunc(chars, func(c char) bool { return c.r == '"' })
}

func (l *line) classify() lineKind {
	switch {
	case len(l.chars) == 0 && l.leadingField:
		return emptyFields
	case len(l.chars) == 0:
		return blank
	}
	switch first := l.chars[0].r; {
	case unicode.IsDigit(first) || first == '+' || first == '-' || first == '−':
		return numeric
	case (first == '`' || first == '~') && len(l.chars) >= 3 && l.chars[1].r == first && l.chars[2].r == first:
		return fence
	}
	return text
}

var identifier = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+#-]*$`)

// checkFence refuses text on a fence's line, which may be data, except for the
// name of a language on the opening one.
func (l *line) checkFence(opening bool) error {
	rest := line{number: l.number, chars: l.chars}
	for len(rest.chars) > 0 && (rest.chars[0].r == l.chars[0].r || isSeparator(rest.chars[0].r)) {
		rest.chars = rest.chars[1:]
	}
	if name := rest.String(); name == "" || opening && identifier.MatchString(name) && (name == "c" || !rest.looksLikeRow()) {
		return nil
	}
	return rest.start().refuse(rest.excerpt() + " shares its line with a code fence; put the fence on a line of its own")
}

func (l *line) at(c char) position { return position{l.number, int(c.column)} }

func (l *line) start() position {
	if len(l.chars) == 0 {
		return position{l.number, 1}
	}
	return l.at(l.chars[0])
}

func (l *line) String() string {
	var text strings.Builder
	for _, c := range l.chars {
		text.WriteRune(c.r)
	}
	return text.String()
}

// excerpt quotes the start of the line, with control characters escaped.
func (l *line) excerpt() string {
	const most = 20
	if len(l.chars) > most {
		return strconv.Quote((&line{chars: l.chars[:most]}).String() + "...")
	}
	return strconv.Quote(l.String())
}

// arrival says that the line has come where more was expected.
func (l *line) arrival() string {
	if l.kind == endOfInput {
		return "the input ends"
	}
	return l.excerpt() + " comes"
}

func (l *line) words() []string { return strings.FieldsFunc(l.String(), isSeparator) }

// numbers returns the whole numbers on a numeric line.
func (l *line) numbers() ([]int, error) {
	var numbers []int
	for _, word := range l.words() {
		n, err := strconv.ParseUint(strings.TrimPrefix(word, "+"), 10, 31)
		if err != nil && strings.Trim(word, "0123456789") == "" {
			return nil, l.start().refuse(fmt.Sprintf("%s is over the limit of 100,000 cells a side, "+
				"100 million cells a grid and 2 billion cases", l.excerpt()))
		} else if err != nil {
			return nil, l.start().refuse(fmt.Sprintf("%s is not a count or a size, which are whole numbers from 0 up, "+
				"as in \"4 5\"; fix or remove the line", l.excerpt()))
		}
		numbers = append(numbers, int(n))
	}
	return numbers, nil
}

func (l *line) isTerminator() bool {
	if l.kind != numeric {
		return false
	}
	numbers, _ := l.numbers()
	return slices.Equal(numbers, []int{0, 0})
}
