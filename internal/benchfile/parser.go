package benchfile

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
)

// A parser takes the output of go test as people really have it, and keeps the
// lines that benchfmt can read. A benchmark's name is printed before it runs and
// its numbers after, so whatever it prints, or a crash, lands in between:
//
//	BenchmarkParse-8   	loading 3 files      the name, which then is pending, and a log line
//	loading 3 files                          another log line
//	   51234	     23401 ns/op             the numbers, which belong to the pending name
//
// Each line goes through these stages:
//
//  1. add (unwrap.go) takes off what a terminal, a CI system or -json has put around it.
//  2. addText looks for a whole result, a name alone, or the numbers of the pending name.
//     result joins a name and its numbers into one clean line.
//  3. addOther takes any other line: configuration, which is kept, or a sign that a run began, passed or failed.
//
// At the end, finish refuses a run that crashed or lost some numbers, and notes a run that was cut off.
type parser struct {
	file    *File
	line    int
	clean   bytes.Buffer
	sources []int // the input's line for each of clean's

	prefix      *regexp.Regexp // what a CI system put before every line
	prefixKnown bool           // a line has shown whether there is a prefix
	partial     string         // output that go test -json has split
	running     int            // packages that go test -json has started and not ended

	// A run begins with its first benchmark. A header alone is none, since a script may print one too.
	header      int  // the line of a header that has no benchmark under it yet, or 0
	began       int  // the line at which a run began that has not ended yet, or 0
	unfinished  int  // the same for the first run that never ended
	interrupted int  // the line that says that the current run was interrupted, or 0
	hasResults  bool // the current run has some

	pending pendingName
	// A benchmark can print anything, so these two count only if no PASS follows.
	crash, lostNumbers error

	units map[string]string // of the last result of each name
}

// A certainty says how much a name looks like go test's. A pending name gives way only to a name that is as certain.
type certainty int

const (
	bareName         certainty = iota
	nameWithTab                // a tab follows it
	nameWithProcsTab           // it also has a GOMAXPROCS suffix
)

// A pendingName is a name whose numbers have yet to come.
type pendingName struct {
	name          string
	line          int
	certainty     certainty // that go test printed it, and not a benchmark's log
	errIfMissing  error     // what it may mean if they never come
	warnIfMissing bool      // the user is then told
}

const (
	namePattern    = `Benchmark(?:[^\p{Ll}\s]\S*)?`
	numbersPattern = `\d+(?:\s+(?:[-+]?[\d.]+(?:[eE][-+]?\d+)?|NaN|[-+]?Inf)\s+\S+)+\s*$`
)

var (
	wholeResult = regexp.MustCompile(`^\s*(` + namePattern + `)\s+(` + numbersPattern + `)`)
	// go test puts a tab after the name and after the count, which a log seldom does.
	nameAlone      = regexp.MustCompile(`^(?:\S.*?)??(` + namePattern + `) *\t|^(` + namePattern + `) +`)
	startsWithName = regexp.MustCompile(`^` + namePattern + `(\s|$)`)
	procsSuffix    = regexp.MustCompile(`-\d+$`)
	countAlone     = regexp.MustCompile(`^\s*\d+\s*$`)
	lateNumbers    = regexp.MustCompile(`^\s*` + numbersPattern + `|\d+\t\s*[\d.]+ ns/op.*$`)
	failure        = regexp.MustCompile(`^\s*--- FAIL|^FAIL(\s|$)`)
	crash          = regexp.MustCompile(`^(panic: |fatal error: |exit status [1-9]|signal: |SIG[A-Z]+: |Killed\s*$|\*\*\* Test killed)`)
)

func (p *parser) refuse(cause string) error {
	return fmt.Errorf("%s, line %d: %s", p.file.Name, p.line, cause)
}

func (p *parser) failed(line string) error {
	return p.refuse(fmt.Sprintf("the run failed (%.60q); fix it and run again", strings.TrimSpace(line)))
}

func (p *parser) keep(lines ...string) {
	for _, line := range lines {
		p.clean.WriteString(line + "\n")
		p.sources = append(p.sources, p.line)
	}
}

// addText takes one line of go test's output.
func (p *parser) addText(line string, ended bool) error {
	if p.header > 0 && startsWithName.MatchString(line) {
		p.noteBenchmark()
	}
	if strings.Contains(line, "Benchmark") {
		if found := wholeResult.FindStringSubmatch(line); found != nil {
			if p.pending.certainty == nameWithProcsTab && !procsSuffix.MatchString(found[1]) {
				return nil // the benchmark that is running has printed this
			}
			p.dropName()
			return p.result(found[1], found[2], ended)
		}
		if found := nameAlone.FindStringSubmatch(line); found != nil && !strings.HasPrefix(line, "--- ") {
			line = line[len(found[0]):]
			p.addName(found[1]+found[2], found[1] != "", line, ended)
		} else if !ended && strings.HasPrefix(line, "Benchmark") {
			return p.refuse("the file is cut off inside this line")
		}
	}
	isWaiting := p.pending.name != ""
	if !isWaiting && !strings.Contains(line, " ns/op") {
		return p.addOther(line)
	}
	numbers := lateNumbers.FindString(line)
	lookLikeGoTests := strings.Contains(numbers, "\t") || strings.Contains(numbers, "/op")
	if isWaiting && lookLikeGoTests {
		return p.result(p.pending.name, numbers, ended)
	}
	isLogged := strings.Contains(line, ".go:")
	if strings.Contains(numbers, " ns/op") && !isLogged {
		return p.refuse("these numbers follow no benchmark's name; does the benchmark print lines that look like results?")
	}
	return p.addOther(line)
}

// addName takes a name, and the rest of its line, which does not hold its numbers.
func (p *parser) addName(name string, tabbed bool, rest string, ended bool) {
	next := pendingName{name: name, line: p.line, certainty: bareName}
	if tabbed && procsSuffix.MatchString(name) {
		next.certainty = nameWithProcsTab
	} else if tabbed {
		next.certainty = nameWithTab
	}
	if next.certainty < p.pending.certainty {
		return
	}
	p.dropName()
	p.pending = next
	// A benchmark that reports 0 ns/op has a count and nothing else.
	isWhole := ended && countAlone.MatchString(rest)
	startsWithDigit := strings.IndexAny(rest, "0123456789") == 0
	isStartOfResult := tabbed || !ended || startsWithDigit
	if isStartOfResult && !isWhole {
		p.pending.errIfMissing = p.refuse(fmt.Sprintf("%.60q has no numbers that can be read, so the run crashed or was cut off", name))
	}
	p.pending.warnIfMissing = isWhole || next.certainty == nameWithProcsTab
}

// dropName gives up waiting for a name's numbers.
func (p *parser) dropName() {
	if p.pending.warnIfMissing {
		p.file.Omitted = append(p.file.Omitted, fmt.Sprintf("%s:%d: %.60q gave no measurement", p.file.Name, p.pending.line, p.pending.name))
	}
	p.lostNumbers = cmp.Or(p.lostNumbers, p.pending.errIfMissing)
	p.pending = pendingName{}
}

// addOther takes a line that holds no numbers.
func (p *parser) addOther(line string) error {
	switch trimmed := strings.TrimSpace(line); {
	case len(trimmed) < 4 && !strings.Contains(line, ":"): // too short to be any of the others
	case strings.Contains(line, "FAIL") && failure.MatchString(line):
		return cmp.Or(p.crash, p.failed(line))
	case trimmed == passLine || strings.HasPrefix(line, "ok  \t"):
		p.endRun()
	case strings.HasPrefix(trimmed, "--- SKIP"):
		p.pending = pendingName{}
		_, name, _ := strings.Cut(trimmed, ": Benchmark") // a test's is empty
		p.file.skipped[name] = true
	case crash.MatchString(line):
		p.crash = cmp.Or(p.crash, p.failed(line))
	case strings.HasPrefix(line, "goos:"):
		return p.addHeader(line)
	case strings.HasPrefix(line, "pkg:") && p.pending.errIfMissing == nil:
		p.keep(line)
		p.file.pkgLines = append(p.file.pkgLines, len(p.sources))
	case strings.HasPrefix(line, settings.Prefix):
		p.keep(configurationOf(line)...)
	case strings.HasPrefix(line, interruptedPrefix) && p.hasResults:
		p.interrupted = p.line
	case strings.HasPrefix(line, "Noise"):
		p.addNoiseFloor(line)
	case p.mayBeConfiguration(line):
		p.keep(line)
	}
	return nil
}

// addNoiseFloor takes the line that ends a run of bfslab bench, or any other that starts as that does.
func (p *parser) addNoiseFloor(line string) {
	var percent float64
	if n, _ := fmt.Sscanf(line, noiseLine, &percent); n == 0 {
		return
	}
	p.file.NoiseFloor = max(p.file.NoiseFloor, percent/100)
	p.file.HasNoiseFloor = true
	p.file.benchEnds = append(p.file.benchEnds, len(p.sources))
	p.began = 0
}

// mayBeConfiguration is false in the middle of a result, where a line is a benchmark's log.
func (p *parser) mayBeConfiguration(line string) bool {
	isInResult := p.pending.errIfMissing != nil || strings.HasPrefix(line, "Benchmark")
	hasItsForm := strings.Contains(line, ":") || strings.HasPrefix(line, "Unit ")
	return !isInResult && hasItsForm && len(line) < 1000
}

// addHeader takes the first line of a header. go test prints that after the first
// benchmark's trial run, so what stands just before it may be that benchmark's log.
func (p *parser) addHeader(line string) error {
	p.dropName()
	if p.crash != nil {
		return p.crash
	}
	if p.began > 0 && p.lostNumbers != nil {
		return p.lostNumbers
	}
	p.leaveRun()
	p.header = p.line
	p.lostNumbers = nil
	p.keep(line)
	return nil
}

// noteBenchmark takes the sign that a benchmark has started, and so a run.
func (p *parser) noteBenchmark() {
	p.began = cmp.Or(p.began, p.header, p.line)
	p.header = 0
}

// leaveRun notes how the current run ended, if it has had no PASS.
func (p *parser) leaveRun() {
	if p.interrupted > 0 {
		p.file.Incomplete = fmt.Sprintf("%s, line %d: the run was interrupted", p.file.Name, p.interrupted)
	}
	p.unfinished = cmp.Or(p.unfinished, p.began)
	p.began = 0
	p.interrupted = 0
	p.hasResults = false
}

// endRun takes a PASS. Whatever looked like a crash or an interruption was then a benchmark's log.
func (p *parser) endRun() {
	p.dropName()
	p.file.Passed = true
	p.header = 0
	p.began = 0
	p.interrupted = 0
	p.hasResults = false
	p.crash = nil
	p.lostNumbers = nil
}

func (p *parser) result(name, numbers string, ended bool) error {
	fields := strings.Fields(numbers)
	units := ""
	for i := 2; i < len(fields); i += 2 {
		units += fields[i] + " "
	}
	// A last line with no end is whole only if it has the units that it had before.
	before, wasSeen := p.units[name]
	hasOtherUnits := wasSeen && units != before
	if !ended && hasOtherUnits {
		return p.refuse("the file is cut off inside this line")
	}
	if len(name)+len(numbers) >= bufio.MaxScanTokenSize-2 {
		return p.refuse("this result is over the limit of 64 kB")
	}
	if _, err := strconv.Atoi(fields[0]); err != nil {
		numbers = "1 " + strings.Join(fields[1:], " ") // a log's last digits have run into the count
	}
	p.noteBenchmark()
	p.hasResults = true
	p.pending = pendingName{}
	p.units[name] = units
	p.keep(name + " " + numbers)
	return nil
}

// finish returns why the run cannot be trusted, if there is a reason.
func (p *parser) finish() error {
	if err := p.addText(p.partial, false); err != nil {
		return err
	}
	p.dropName()
	if err := cmp.Or(p.crash, p.lostNumbers); err != nil {
		return err
	}
	if p.running > 0 {
		return p.refuse("go test -json had not ended here, so the file is cut off")
	}
	p.leaveRun()
	// A file with no PASS at all may have been trimmed, or be another tool's.
	lacksAPass := p.unfinished > 0 && p.file.Passed
	if lacksAPass && p.file.Incomplete == "" {
		p.file.Incomplete = fmt.Sprintf("%s, line %d: the run that starts here has no PASS, so it was cut off", p.file.Name, p.unfinished)
	}
	// A header at the very end is a script's note, or the file was cut there. So the earlier
	// PASS no longer vouches for the whole file, and a comparison refuses it if results are missing.
	if p.header > 0 {
		p.file.Passed = false
	}
	return nil
}
