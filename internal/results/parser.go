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

	"github.com/bfslab/bfslab/internal/results/settings"
)

// A runLog takes the output of go test as people really have it, and keeps the
// lines that benchfmt can read. A benchmark's name is printed before it runs and
// its numbers after, so whatever it prints, or a crash, lands in between.
type runLog struct {
	file    *File
	line    int
	clean   bytes.Buffer
	sources []int // the input's line for each of clean's

	prefix   *regexp.Regexp // what a CI system put before every line
	anchored bool           // a line has shown whether there is one
	partial  string         // output that go test -json has split
	running  int            // packages that go test -json has started and not ended

	began      int // the line at which a run began that has not ended yet, or 0
	unfinished int // the same for the first run that never ended

	waiting openName
	// A benchmark can print anything, so these two count only if no PASS follows.
	crash, lostNumbers error

	units map[string]string // of the last result of each name
}

// An openName is a name whose numbers have yet to come.
type openName struct {
	name string
	line int
	// certainty is how much it looks like go test's own, and not like a log:
	// 1 with a tab after it, and 2 with a GOMAXPROCS suffix too.
	certainty int
	lost      error // what it may mean if they never come
	listed    bool  // the user is then told
}

const (
	namePattern    = `Benchmark(?:[^\p{Ll}\s]\S*)?`
	numbersPattern = `\d+(?:\s+(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|NaN|[-+]?Inf)\s+\S+)+\s*$`
)

var (
	wholeResult = regexp.MustCompile(`^\s*(` + namePattern + `)\s+(` + numbersPattern + `)`)
	// go test puts a tab after the name and after the count, which a log seldom does.
	nameAlone   = regexp.MustCompile(`^(?:\S.*?)??(` + namePattern + `) *\t|^(` + namePattern + `) +`)
	procsSuffix = regexp.MustCompile(`-\d+$`)
	countAlone  = regexp.MustCompile(`^\s*\d+\s*$`)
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
	return l.refuse(fmt.Sprintf("the run failed (%.60q); fix it and run again", strings.TrimSpace(line)))
}

// add takes one line of the input. ended says that it had a line end.
func (l *runLog) add(line string, ended bool) error {
	l.line++
	line = strings.TrimPrefix(line, "\ufeff")
	if strings.Contains(line, "\x1b") {
		line = colours.ReplaceAllString(line, "")
	}
	if l.prefix != nil {
		line = l.prefix.ReplaceAllString(line, "")
	}
	var event struct{ Action, Test, Output string }
	if strings.HasPrefix(line, "{") {
		json.Unmarshal([]byte(line), &event) // any other line leaves it empty
	}
	if event.Action == "" {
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
	for _, text := range lines[:len(lines)-1] {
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
	l.anchored = found != nil
	if found == nil || found[1] == "" || len(found[1]) > 200 {
		return line
	}
	pattern := regexp.MustCompile(`\d+`).ReplaceAllLiteralString(regexp.QuoteMeta(strings.ToValidUTF8(found[1], "\ufffd")), `\d+`)
	l.prefix = regexp.MustCompile("^" + pattern)
	return line[len(found[1]):]
}

func (l *runLog) keep(lines ...string) {
	for _, line := range lines {
		l.clean.WriteString(line + "\n")
		l.sources = append(l.sources, l.line)
	}
}

// addText takes one line of go test's own output.
func (l *runLog) addText(line string, ended bool) error {
	if strings.Contains(line, "Benchmark") {
		if found := wholeResult.FindStringSubmatch(line); found != nil {
			if l.waiting.certainty == 2 && !procsSuffix.MatchString(found[1]) {
				return nil // the benchmark that is running has printed this
			}
			l.dropName()
			return l.result(found[1], found[2], ended)
		}
		if found := nameAlone.FindStringSubmatch(line); found != nil && !strings.HasPrefix(line, "--- ") {
			line = line[len(found[0]):]
			l.addName(found[1]+found[2], found[1] != "", line, ended)
		} else if !ended && strings.HasPrefix(line, "Benchmark") {
			return l.refuse("the file is cut off inside this line")
		}
	}
	if l.waiting.name != "" || strings.Contains(line, " ns/op") {
		numbers := lateNumbers.FindString(line)
		if l.waiting.name != "" && (strings.Contains(numbers, "\t") || strings.Contains(numbers, "/op")) {
			return l.result(l.waiting.name, numbers, ended)
		}
		if strings.Contains(numbers, " ns/op") && !strings.Contains(line, ".go:") {
			return l.refuse("these numbers follow no benchmark's name; does the benchmark print lines that look like results?")
		}
	}
	return l.addOther(line)
}

// addName takes a name, and the rest of its line, which does not hold its numbers.
func (l *runLog) addName(name string, tabbed bool, rest string, ended bool) {
	next := openName{name: name, line: l.line}
	if tabbed {
		next.certainty++
	}
	if tabbed && procsSuffix.MatchString(name) {
		next.certainty++
	}
	if next.certainty < l.waiting.certainty {
		return
	}
	l.dropName()
	l.waiting = next
	// A benchmark that reports 0 ns/op has a count and nothing else.
	isWhole := ended && countAlone.MatchString(rest)
	if !isWhole && (tabbed || !ended || strings.IndexAny(rest, "0123456789") == 0) {
		l.waiting.lost = l.refuse(fmt.Sprintf("%.60q has no numbers that can be read, so the run crashed or was cut off", name))
	}
	l.waiting.listed = isWhole || next.certainty == 2
}

// dropName gives up waiting for a name's numbers.
func (l *runLog) dropName() {
	if l.waiting.listed {
		l.file.LeftOut = append(l.file.LeftOut, fmt.Sprintf("%s:%d: %.60q gave no measurement", l.file.Name, l.waiting.line, l.waiting.name))
	}
	l.lostNumbers = cmp.Or(l.lostNumbers, l.waiting.lost)
	l.waiting = openName{}
}

// addOther takes a line that holds no numbers.
func (l *runLog) addOther(line string) error {
	switch trimmed := strings.TrimSpace(line); {
	case len(trimmed) < 4 && !strings.Contains(line, ":"):
	case strings.Contains(line, "FAIL") && failure.MatchString(line):
		return cmp.Or(l.crash, l.failed(line))
	case trimmed == passLine || strings.HasPrefix(line, "ok  \t"):
		l.endRun()
	case strings.HasPrefix(trimmed, "--- SKIP"):
		l.waiting = openName{}
	case crash.MatchString(line):
		l.crash = cmp.Or(l.crash, l.failed(line))
	case strings.HasPrefix(line, "goos:"):
		return l.beginRun(line)
	case strings.HasPrefix(line, settings.Prefix):
		l.keep(configurationOf(line)...)
	case strings.HasPrefix(line, interruptedPrefix) && l.file.HasNoiseFloor:
		l.file.CutOff = fmt.Sprintf("%s, line %d: the run was interrupted", l.file.Name, l.line)
	case strings.HasPrefix(line, "Noise"):
		var percent float64
		n, _ := fmt.Sscanf(line, noiseLine, &percent)
		if n == 1 {
			l.file.NoiseFloor, l.file.HasNoiseFloor = max(l.file.NoiseFloor, percent/100), true
			l.began = 0
		}
	case l.waiting.lost == nil && len(line) < 1000 && !strings.HasPrefix(line, "Benchmark") &&
		(strings.Contains(line, ":") || strings.HasPrefix(line, "Unit ")):
		l.keep(line)
	}
	return nil
}

// beginRun takes the first line of a header. go test prints that after the first
// benchmark's trial run, so what stands just before it may be that one's log.
func (l *runLog) beginRun(line string) error {
	l.dropName()
	if l.crash != nil || l.began > 0 && l.lostNumbers != nil {
		return cmp.Or(l.crash, l.lostNumbers)
	}
	l.unfinished, l.began, l.lostNumbers = cmp.Or(l.unfinished, l.began), l.line, nil
	l.keep(line)
	return nil
}

func (l *runLog) endRun() {
	l.dropName()
	l.began, l.crash, l.lostNumbers, l.file.Passed = 0, nil, nil, true
}

func (l *runLog) result(name, numbers string, ended bool) error {
	fields, units := strings.Fields(numbers), ""
	for i := 2; i < len(fields); i += 2 {
		units += fields[i] + " "
	}
	// A last line with no end is whole only if it has the units that it had before.
	if before, seen := l.units[name]; !ended && seen && units != before {
		return l.refuse("the file is cut off inside this line")
	}
	if len(name)+len(numbers) >= bufio.MaxScanTokenSize-2 {
		return l.refuse("this result is over the limit of 64 kB")
	}
	if _, err := strconv.Atoi(fields[0]); err != nil {
		numbers = "1 " + strings.Join(fields[1:], " ") // a log's last digits have run into the count
	}
	l.waiting, l.units[name], l.began = openName{}, units, cmp.Or(l.began, l.line)
	l.keep(name + " " + numbers)
	return nil
}

// finish returns why the run cannot be trusted, if there is a reason.
func (l *runLog) finish() error {
	if err := l.addText(l.partial, false); err != nil {
		return err
	}
	l.dropName()
	if err := cmp.Or(l.crash, l.lostNumbers); err != nil {
		return err
	}
	if l.running > 0 {
		return l.refuse("go test -json had not ended here, so the file is cut off")
	}
	// A file with no PASS at all may have been trimmed, or be another tool's.
	if line := cmp.Or(l.unfinished, l.began); line > 0 && l.file.Passed {
		l.file.CutOff = fmt.Sprintf("%s, line %d: the run that starts here has no PASS, so it was cut off", l.file.Name, line)
	}
	return nil
}
