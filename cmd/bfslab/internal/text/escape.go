// Package text is how the lab writes: numbers, tables, verdicts and sentences. The
// terminal, the page and the published findings all use it, so they agree.
package text

import (
	"strconv"
	"strings"
	"unicode"
)

// Escape escapes the characters that a terminal would act on.
func Escape(s string) string {
	var safe strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) {
			safe.WriteRune(r)
		} else {
			safe.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return safe.String()
}

// EscapeLines is Escape that keeps line feeds and tabs.
func EscapeLines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		fields := strings.Split(line, "\t")
		for j := range fields {
			fields[j] = Escape(fields[j])
		}
		lines[i] = strings.Join(fields, "\t")
	}
	return strings.Join(lines, "\n")
}

// EscapeMarkdown escapes s so that it stays text in a paragraph or a table.
func EscapeMarkdown(s string) string {
	var safe strings.Builder
	for _, r := range Escape(s) {
		switch {
		case r == '<' || r == '>' || r == '&':
			safe.WriteString(map[rune]string{'<': "&lt;", '>': "&gt;", '&': "&amp;"}[r])
		case strings.ContainsRune("\\`*_[]|~#!$@:", r):
			safe.WriteString(`\` + string(r))
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// ShellWord quotes s, if it must, as one argument for a POSIX shell.
func ShellWord(s string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./:=", r)
	}
	if s != "" && !strings.ContainsFunc(s, special) {
		return s
	}
	return "'" + strings.ReplaceAll(Escape(s), "'", `'\''`) + "'"
}
