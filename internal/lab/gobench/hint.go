package gobench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A level is one part of a benchmark's name, between two slashes.
type level struct {
	title, prefix string
	values        []string
	usual         string // what to suggest where a pattern names none of the values; "" stands for all
}

// hint takes a pattern that matched nothing. It lists what the names have, and
// suggests a pattern that selects the benchmarks that the words of the first one name.
func (p Package) hint(pattern string) string {
	var sizes []string
	for _, size := range p.Sizes {
		sizes = append(sizes, strconv.Itoa(size))
	}
	levels := []level{
		{"benchmarks", "^Benchmark", p.Functions, ""},
		{"families", "family=", p.Families, "dense"},
		{"sizes", "size=", sizes, "316"},
		{"solvers", "impl=", p.Solvers, ""},
	}
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }
	words := strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(pattern), "benchmark", ""), isSeparator)

	hint := fmt.Sprintf("No benchmark here matches %q: each part between slashes matches one level of a name.\n", pattern)
	var parts []string
	for _, l := range levels {
		hint += fmt.Sprintf("  The %s are %s.\n", l.title, strings.Join(l.values, ", "))
		parts = append(parts, l.pattern(words))
	}
	suggestions := p.Examples
	if suggestions == nil {
		suggestions = []string{strings.Join(parts, "/")}
	}
	for _, suggestion := range suggestions {
		hint += fmt.Sprintf("  Try: go test -bench '%s' %s\n", suggestion, p.Path)
	}
	return hint
}

// pattern returns what selects those of the level's values that are among some lower-case words.
func (l level) pattern(words []string) string {
	var named []string
	for _, value := range l.values {
		if slices.Contains(words, strings.ToLower(value)) {
			named = append(named, value)
		}
	}
	switch {
	case len(named) == 1:
		return l.prefix + named[0] + "$"
	case len(named) > 1:
		return l.prefix + "(" + strings.Join(named, "|") + ")$"
	case slices.Contains(l.values, l.usual):
		return l.prefix + l.usual + "$"
	}
	return l.prefix
}
