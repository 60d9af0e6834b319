package text

import (
	"regexp"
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

var withinLines = regexp.MustCompile(`[^\n\t]+`)

// EscapeLines is Escape that keeps line feeds and tabs.
func EscapeLines(s string) string { return withinLines.ReplaceAllStringFunc(s, Escape) }

var (
	markdownMarks = regexp.MustCompile("[\\\\`*_[\\]|~#!$@:]")
	htmlMarks     = strings.NewReplacer("<", "&lt;", ">", "&gt;", "&", "&amp;")
)

// EscapeMarkdown escapes s so that it stays text in a paragraph or a table.
func EscapeMarkdown(s string) string {
	return htmlMarks.Replace(markdownMarks.ReplaceAllString(Escape(s), `\$0`))
}

var plainWord = regexp.MustCompile(`^[\pL\p{Nd}_./:=,-]+$`)

// ShellWord quotes s, if it must, as one argument for a POSIX shell.
func ShellWord(s string) string {
	if plainWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(Escape(s), "'", `'\''`) + "'"
}
