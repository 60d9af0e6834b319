package counts

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A Line is a place in the source. File is the inlined code's, and Function what it is inlined into.
type Line struct {
	Function, File string
	Number         int
}

// Lines are the counts of one op, by line.
type Lines map[Line]Counts

func parseCachegrind(text string) (Lines, error) {
	lines := Lines{}
	var events []string
	var at Line
	for row := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(row), "=")
		fields := strings.Fields(row)
		switch {
		case key == "fl":
			at.File = value
		case key == "fn":
			at.Function = value
		case strings.HasPrefix(row, "events:"):
			events = fields[1:]
		case strings.HasPrefix(row, "summary:"):
			return lines, nil
		case isRowOfCounts(fields, events):
			at.Number, _ = strconv.Atoi(fields[0])
			lines.add(at, events, fields[1:])
		}
	}
	return nil, errors.New("cachegrind's output has no summary, so it was cut off")
}

// isRowOfCounts reports whether a row has a line's number, and then a count for each of the first events.
func isRowOfCounts(fields, events []string) bool {
	hasCounts := len(fields) > 1 && len(fields) <= len(events)+1
	return hasCounts && unicode.IsDigit(rune(fields[0][0]))
}

// add adds cachegrind's counts of its events to a line.
func (l Lines) add(at Line, events, numbers []string) {
	counts := l[at]
	for i, number := range numbers {
		if event, isCounted := eventOf[events[i]]; isCounted {
			n, _ := strconv.ParseFloat(number, 64)
			counts[event] += n
		}
	}
	l[at] = counts
}

var pageSearch = regexp.MustCompile(`^runtime\.\(\*(page|palloc|addrRanges)`)

// subtract leaves the counts for one op: what the ops add to a run without them, divided by their number.
//
// Start-up, the scheduler and the pipes differ from run to run, and would be most
// of the misses of a solver that has few. So a function goes if it adds next to
// nothing. Where nothing is allocated, so does a runtime function that adds little.
// The search for free pages goes too, since it depends on the heap's random address.
func (l Lines) subtract(without Lines, ops int, allocates bool) {
	with := l.byFunction()
	before := without.byFunction()
	added := l.total()[instructions] - without.total()[instructions]
	for line, counts := range l {
		name := line.Function
		addedByFunction := with[name] - before[name]
		isNegligible := addedByFunction < added/2000
		isUpkeep := !allocates && strings.HasPrefix(name, "runtime.") && addedByFunction < added/200
		if isNegligible || isUpkeep || pageSearch.MatchString(name) {
			delete(l, line)
			continue
		}
		for i := range counts {
			counts[i] = (counts[i] - without[line][i]) / float64(ops)
		}
		l[line] = counts
	}
}

// byFunction returns the instructions in each function.
func (l Lines) byFunction() map[string]float64 {
	byFunction := map[string]float64{}
	for line, counts := range l {
		byFunction[line.Function] += counts[instructions]
	}
	return byFunction
}

func (l Lines) total() (total Counts) {
	for _, counts := range l {
		for i, n := range counts {
			total[i] += n
		}
	}
	return total
}

// startsProcess matches the functions through which Go and C start a process.
var startsProcess = regexp.MustCompile(`^(syscall\.forkExec|_*(v?fork|popen|posix_spawnp?|do_system))(@|$)`)

// mayWorkInAChild is given the lines of a run and of a shorter run, and the seconds that the added ops take outside the
// simulator. It reports whether the program starts a process that may do the ops' work. Ops that call the system may start
// it, or talk to it. Ops that take far longer than their instructions explain may all have been handed to it at once.
func (l Lines) mayWorkInAChild(shorter Lines, seconds float64) bool {
	// Two runs with the same set-up differ by a few calls, of some tens of instructions each.
	const someCalls = 1000
	const slowestInstruction = 2e-9 // about ten times the usual
	before := shorter.byFunction()
	hasChild := false
	addedByCalls := 0.0
	for function, count := range l.byFunction() {
		hasChild = hasChild || startsProcess.MatchString(function)
		if strings.HasPrefix(function, "syscall.") || function == "runtime.cgocall" {
			addedByCalls += count - before[function]
		}
	}
	added := l.total()[instructions] - shorter.total()[instructions]
	mostlyWaits := seconds > added*slowestInstruction
	callsTheSystem := addedByCalls > someCalls
	return hasChild && (callsTheSystem || mostlyWaits)
}
