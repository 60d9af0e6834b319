package results

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A runLog takes the output of go test as people really have it, and keeps the
// lines that benchfmt can read. A benchmark's name is printed before it runs and
// its numbers after, so whatever it prints, or a crash, lands in between.
type runLog struct {
	file  *File
	clean bytes.Buffer // with as many lines as the input, so that places agree
	line  int

	prefix   *regexp.Regexp // what a CI system put before every line
	anchored bool           // a line has shown whether there is one
	partial  string         // output that go test -json has split
	running  int            // packages that go test -json has started and not ended

	waiting string            // a name whose numbers have yet to come
	cutOff  error             // what it means if they never do
	crash   error             // what looks like one, unless PASS follows
	units   map[string]string // of the last result of each name
}

const (
	namePattern    = `Benchmark(?:[^\p{Ll}\s]\S*)?`
	numbersPattern = `\d+(?:\s+(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|NaN|[-+]?Inf)\s+\S+)+\s*$`
)

var (
	wholeResult = regexp.MustCompile(`^\s*(` + namePattern + `)\s+(` + numbersPattern + `)`)
	// go test puts a tab after the name and after the count, which a log seldom does.
	openName    = regexp.MustCompile(`^(?:\S.*?)??(` + namePattern + `) *\t|^(` + namePattern + `) +`)
	lateNumbers = regexp.MustCompile(`^\s*` + numbersPattern + `|\d+\t\s*[\d.]+ ns/op.*$`)
	afterPrefix = regexp.MustCompile(`^(\S.*?\s)??(?:goos: \w+\s*$|` + namePattern + `\s+` + numbersPattern + `)`)
	failure     = regexp.MustCompile(`^\s*--- FAIL|^FAIL(\s|$)`)
	crash       = regexp.MustCompile(`^(panic: |fatal error: |exit status [1-9]|signal: |SIG[A-Z]+: |Killed\s*$|\*\*\* Test killed)`)
	colours     = regexp.MustCompile("\x1b\\[[0-9;]*[mK]")
)

func (l *runLog) refuse(cause string) error {
	return fmt.Errorf("%s, line %d: %s", l.file.Name, l.line, cause)
}

func (l *runLog) failed(line string) error {
	return l.refuse(fmt.Sprintf("the run failed (%.60q); mend it and run again", strings.TrimSpace(line)))
}

// add takes one line of the input. ended says that it had a line end.
func (l *runLog) add(line string, ended bool) error {
	l.line++
	defer l.clean.WriteByte('\n')
	if line = strings.TrimPrefix(line, "\ufeff"); strings.Contains(line, "\x1b") {
		line = colours.ReplaceAllString(line, "")
	}
	if l.prefix != nil {
		line = l.prefix.ReplaceAllString(line, "")
	}
	var event struct{ Action, Test, Output string }
	if !strings.HasPrefix(line, "{") || json.Unmarshal([]byte(line), &event) != nil || event.Action == "" {
		return l.addText(l.findPrefix(line), ended)
	}
	switch {
	case event.Action == "fail" || event.Action == "build-fail":
		return cmp.Or(l.crash, l.failed(line))
	case event.Action == "start":
		l.running++
	case event.Test == "" && (event.Action == "pass" || event.Action == "skip"):
		l.running--
	}
	lines := strings.Split(l.partial+event.Output, "\n")
	l.partial = lines[len(lines)-1]
	for i, text := range lines[:len(lines)-1] {
		if i > 0 {
			l.clean.WriteByte('\n')
		}
		if err := l.addText(strings.TrimSuffix(text, "\r"), true); err != nil {
			return err
		}
	}
	return nil
}

// findPrefix looks at the first line that go test is sure to have written. What
// stands before it is taken off every later line, with any digits in its digits' places.
func (l *runLog) findPrefix(line string) string {
	if l.anchored || !strings.Contains(line, "goos: ") && !strings.Contains(line, "Benchmark") {
		return line
	}
	found := afterPrefix.FindStringSubmatch(line)
	if l.anchored = found != nil; found == nil || found[1] == "" || len(found[1]) > 200 {
		return line
	}
	pattern := regexp.MustCompile(`\d+`).ReplaceAllLiteralString(regexp.QuoteMeta(strings.ToValidUTF8(found[1], "\ufffd")), `\d+`)
	l.prefix = regexp.MustCompile("^" + pattern)
	return line[len(found[1]):]
}

// addText takes one line of go test's own output.
func (l *runLog) addText(line string, ended bool) error {
	if strings.Contains(line, "Benchmark") {
		if found := wholeResult.FindStringSubmatch(line); found != nil && l.cutOff != nil {
			return cmp.Or(l.crash, l.cutOff)
		} else if found != nil {
			return l.result(found[1], found[2], ended)
		} else if found := openName.FindStringSubmatch(line); found != nil && !strings.HasPrefix(line, "--- ") {
			if l.cutOff != nil {
				return cmp.Or(l.crash, l.cutOff)
			}
			l.waiting, line = found[1]+found[2], line[len(found[0]):]
			if found[1] != "" || strings.ContainsAny(line[:min(len(line), 1)], "0123456789") || !ended {
				l.cutOff = l.refuse(fmt.Sprintf("%.60q has no numbers that can be read, so the run crashed or was cut off", l.waiting))
			}
		} else if !ended && strings.HasPrefix(line, "Benchmark") {
			return l.refuse("the file is cut off inside this line")
		}
	}
	if l.waiting != "" || strings.Contains(line, " ns/op") {
		if numbers := lateNumbers.FindString(line); numbers != "" && l.waiting != "" && (strings.Contains(numbers, "\t") || strings.Contains(numbers, "/op")) {
			return l.result(l.waiting, numbers, ended)
		} else if numbers != "" && strings.Contains(numbers, " ns/op") && !strings.Contains(line, ".go:") {
			return l.refuse("these numbers follow no benchmark's name; does the benchmark print lines that look like results?")
		}
	}
	return l.addOther(line)
}

// addOther takes a line that holds no numbers.
func (l *runLog) addOther(line string) error {
	switch trimmed := strings.TrimSpace(line); {
	case len(trimmed) < 4 && !strings.Contains(line, ":"):
	case strings.Contains(line, "FAIL") && failure.MatchString(line):
		return cmp.Or(l.crash, l.failed(line))
	case trimmed == "PASS":
		l.crash, l.file.Passed = nil, true
	case strings.HasPrefix(trimmed, "--- SKIP"):
		l.waiting, l.cutOff = "", nil
	case crash.MatchString(line):
		l.crash = cmp.Or(l.crash, l.failed(line))
	case strings.HasPrefix(line, "goos:") && l.crash != nil:
		return l.crash
	case strings.HasPrefix(line, "Noise"):
		var percent float64
		if n, _ := fmt.Sscanf(line, NoiseLine, &percent); n == 1 {
			l.file.NoiseFloor = max(l.file.NoiseFloor, percent/100)
		}
	case l.cutOff == nil && len(line) < 1000 && !strings.HasPrefix(line, "Benchmark") && (strings.Contains(line, ":") || strings.HasPrefix(line, "Unit ")):
		l.clean.WriteString(line)
	}
	return nil
}

func (l *runLog) result(name, numbers string, ended bool) error {
	fields, units := strings.Fields(numbers), ""
	for i := 2; i < len(fields); i += 2 {
		units += fields[i] + " "
	}
	// A last line with no end is whole only if it has the units that it had before.
	if before, seen := l.units[name]; !ended && seen && units != before {
		return l.refuse("the file is cut off inside this line")
	} else if len(name)+len(numbers) >= bufio.MaxScanTokenSize-2 {
		return l.refuse("this result is over the limit of 64 kB")
	} else if _, err := strconv.Atoi(fields[0]); err != nil {
		numbers = "1 " + strings.Join(fields[1:], " ") // a log's last digits have run into the count
	}
	l.waiting, l.cutOff, l.units[name], l.file.Passed = "", nil, units, false
	l.clean.WriteString(name + " " + numbers)
	return nil
}

// finish returns why the run cannot be trusted, if there is a reason.
func (l *runLog) finish() error {
	if err := l.addText(l.partial, false); err != nil {
		return err
	} else if err := cmp.Or(l.crash, l.cutOff); err != nil {
		return err
	} else if l.running > 0 {
		return l.refuse("go test -json had not ended here, so the file is cut off")
	}
	return nil
}
