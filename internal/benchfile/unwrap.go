package benchfile

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

// This file is the parser's first stage. It takes off what may be wrapped around go test's
// output: a byte-order mark, terminal colours, a CI system's prefix, and the events of go test -json.

const eventPattern = `\{(?:"Time":"[^"]*",)?"Action":"\w+","Package":`

var (
	afterPrefix = regexp.MustCompile(`^(\S.*?\s)??(?:goos: \w+\s*$|` + eventPattern + `|` + namePattern + `\s+` + numbersPattern + `)`)
	colours     = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
)

// add takes one line of the input, and passes the lines of go test's output in it to addText. ended says that it had a line end.
func (p *parser) add(line string, ended bool) error {
	p.line++
	line = strings.TrimPrefix(line, "\ufeff")
	if strings.Contains(line, "\x1b") {
		line = colours.ReplaceAllString(line, "")
	}
	if p.prefix != nil {
		line = p.prefix.ReplaceAllString(line, "")
	}
	line = p.findPrefix(line)
	var event struct{ Action, Test, Output string }
	if strings.HasPrefix(line, "{") {
		json.Unmarshal([]byte(line), &event) // any other line leaves it empty
	}
	if event.Action == "" {
		return p.addText(line, ended)
	}
	switch {
	case event.Action == "fail" || event.Action == "build-fail":
		return cmp.Or(p.crash, p.failed(line))
	case event.Action == "start":
		p.running++
	case event.Test == "" && (event.Action == "pass" || event.Action == "skip"):
		p.running--
	}
	lines := strings.Split(p.partial+event.Output, "\n")
	p.partial = lines[len(lines)-1]
	for _, text := range lines[:len(lines)-1] {
		if err := p.addText(strings.TrimSuffix(text, "\r"), true); err != nil {
			return err
		}
	}
	return nil
}

// findPrefix looks at the first line that go test is sure to have written. What
// stands before it is taken off every later line, with any digits in its digits' places.
func (p *parser) findPrefix(line string) string {
	if p.prefixKnown {
		return line
	}
	mayBeGoTests := strings.Contains(line, "goos: ") || strings.Contains(line, "Benchmark") || strings.Contains(line, `"Action"`)
	if !mayBeGoTests {
		return line
	}
	found := afterPrefix.FindStringSubmatch(line)
	p.prefixKnown = found != nil
	if found == nil || found[1] == "" || len(found[1]) > 200 {
		return line
	}
	literal := regexp.QuoteMeta(strings.ToValidUTF8(found[1], "\ufffd"))
	pattern := regexp.MustCompile(`\d+`).ReplaceAllLiteralString(literal, `\d+`)
	p.prefix = regexp.MustCompile("^" + pattern)
	return line[len(found[1]):]
}
