// Package plain makes other people's text safe to show, and numbers easy to read.
package text

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Text escapes the characters that a terminal would act on.
func Text(s string) string {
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

// Lines is Text that keeps line feeds and tabs.
func Lines(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		fields := strings.Split(line, "\t")
		for j := range fields {
			fields[j] = Text(fields[j])
		}
		lines[i] = strings.Join(fields, "\t")
	}
	return strings.Join(lines, "\n")
}

// Markdown escapes s so that it stays text in a paragraph or a table.
func Markdown(s string) string {
	var safe strings.Builder
	for _, r := range Text(s) {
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
	return "'" + strings.ReplaceAll(Text(s), "'", `'\''`) + "'"
}

// Number gives about three significant digits, with no exponent.
func Number(x float64) string {
	if x == 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return fmt.Sprint(x)
	}
	return strconv.FormatFloat(x, 'f', min(max(2-int(math.Floor(math.Log10(math.Abs(x)))), 0), 9), 64)
}

// Seconds gives a time to four significant digits, as benchstat does.
func Seconds(s float64) string {
	for _, unit := range []string{"s", "ms", "µs"} {
		if s >= 0.99995 {
			return fmt.Sprintf("%#.4g %s", s, unit)
		}
		s *= 1000
	}
	return fmt.Sprintf("%#.4g ns", s)
}

// Bytes gives a size in decimal units.
func Bytes(n float64) string {
	if n < 1000 {
		return fmt.Sprintf("%.0f B", n)
	}
	for _, unit := range []string{"kB", "MB"} {
		if n /= 1000; n < 1000 {
			return Number(n) + " " + unit
		}
	}
	return Number(n/1000) + " GB"
}

// Figure writes a count to three digits, and one in the thousands in full.
func Figure(count float64) string {
	if count >= 100 {
		return fmt.Sprintf("%.0f", count)
	}
	return fmt.Sprintf("%.3g", count)
}
