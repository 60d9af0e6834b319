package gridio

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Error says where and why an input was refused.
type Error struct {
	Name         string // from Options
	Case         int    // counted from 1
	Line, Column int    // counted from 1, columns in characters
	Cause        string // with the likely fix
}

func (e *Error) Error() string {
	return fmt.Sprintf("%scase %d, line %d, column %d: %s", prefix(e.Name), e.Case, e.Line, e.Column, e.Cause)
}

func prefix(name string) string {
	switch {
	case name == "":
		return ""
	case strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsGraphic(r) || r == utf8.RuneError }):
		return strconv.Quote(name) + ": "
	}
	return name + ": "
}

// position is a place in the input.
type position struct{ line, column int }

// refuse returns an Error that the Reader completes with its name and case.
func (p position) refuse(cause string) *Error {
	return &Error{Line: p.line, Column: p.column, Cause: cause}
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
