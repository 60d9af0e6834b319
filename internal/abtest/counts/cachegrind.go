package counts

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
)

// Model describes the CPU that the simulator models.
const Model = "a simple branch predictor, no prefetcher, a 32 KiB L1 and an 8 MiB last-level cache"

// The caches are fixed, so that counts agree between machines. The user's own
// options for valgrind are left out: they are usually for another of its tools.
var cachegrind = []string{
	"valgrind", "--command-line-only=yes", "--quiet", "--tool=cachegrind", "--vgdb=no", "--fair-sched=try", "--cache-sim=yes", "--branch-sim=yes",
	"--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64",
}

// eventOf says to which of Events each of cachegrind's adds.
var eventOf = map[string]int{
	"Ir": instructions, "Bc": branches, "Bi": branches, "Bcm": branchMisses, "Bim": branchMisses,
	"D1mr": l1Misses, "D1mw": l1Misses, "DLmr": llMisses, "DLmw": llMisses,
}

func probeSimulator() error {
	if _, err := exec.LookPath(cachegrind[0]); err != nil {
		return errors.New("valgrind, which simulates the counts, is not installed (on Debian: apt-get install valgrind; " +
			"it does not run on Apple silicon or Windows)")
	}
	return nil
}

// A Line is a place in the source. File is the inlined code's, and Function what it is inlined into.
type Line struct {
	Function, File string
	Number         int
}

// Lines are the counts of one op, by line.
type Lines map[Line]Counts

// simulatorSlowdown is how many times longer a program takes in the simulator.
const simulatorSlowdown = 50

// simulatorEnv adds to a program's settings. valgrind cannot follow Go's preempting
// signals. Counts must repeat, so the collector is off, since it runs by the clock, and so is the
// memory profiler, which samples at random. A forced collection stops the world: valgrind runs one thread
// at a time, so a thread that waits for a concurrent sweep would spin for up to billions of instructions.
func simulatorEnv(env []string) []string {
	debug := strings.TrimPrefix(settings.Getenv(env, "GODEBUG")+",asyncpreemptoff=1,memprofilerate=0,gcstoptheworld=2", ",")
	return append(slices.Clone(env), "GODEBUG="+debug, "GOGC=off", "GOMEMLIMIT=off")
}

// simulate counts the subject's Ops. It also sets wantedOps.
func (s *Subject) simulate(ctx context.Context) (Lines, error) {
	shorter, err := s.simulateRun(ctx, s.Ops.From)
	if err != nil {
		return nil, err
	}
	lines, err := s.simulateRun(ctx, s.Ops.To)
	if err != nil {
		return nil, err
	}
	if lines.mayWorkInAChild(shorter, s.opSeconds*float64(s.Ops.Len())) {
		s.refusal = "it starts another program, and its ops make system calls or mostly wait, so their work may be in that program. " +
			"The simulator counts none of that; bfslab versus can time it"
	}
	lines.subtract(shorter, s.Ops.Len(), benchfile.Value(s.Result, benchfile.Allocs) > 0)
	s.wantedOps = int(min(enoughOps(lines.total()[instructions], shorter.total()[instructions], s.Ops.From), float64(s.maxOps)))
	return lines, nil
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
	return hasChild && (addedByCalls > someCalls || mostlyWaits)
}

// maxGrowth is how many times longer a run may be made at once.
const maxGrowth = 40

// enoughOps returns how many ops make a count repeat, from the instructions in one
// op and in a whole run of some. Set-up varies too, so the ops must outweigh it.
func enoughOps(op, run float64, ops int) float64 {
	// A run's total varies by up to a few hundred thousand instructions.
	const minInstructions = 100e6
	setUp := run - op*float64(ops)
	return min(max(minInstructions, setUp)/max(op, 1), maxGrowth*float64(ops))
}

func (s *Subject) simulateRun(ctx context.Context, ops int) (Lines, error) {
	output := filepath.Join(s.scratch, rand.Text())
	outputFlag := "--cachegrind-out-file=" + strings.ReplaceAll(output, "%", "%%")
	if err := s.run(ctx, ops, append(slices.Clone(cachegrind), outputFlag)); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	return parseCachegrind(string(text))
}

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
		case len(fields) > 1 && len(fields) <= len(events)+1 && '0' <= row[0] && row[0] <= '9':
			at.Number, _ = strconv.Atoi(fields[0])
			counts := lines[at]
			for i, field := range fields[1:] {
				if event, counted := eventOf[events[i]]; counted {
					n, _ := strconv.ParseFloat(field, 64)
					counts[event] += n
				}
			}
			lines[at] = counts
		}
	}
	return nil, fmt.Errorf("cachegrind's output has no summary, so it was cut off")
}

var pageSearch = regexp.MustCompile(`^runtime\.\(\*(page|palloc|addrRanges)`)

// subtract leaves the counts for one op: what the ops add to a run without them, divided by their number.
//
// Start-up, the scheduler and the pipes differ from run to run, and would be most
// of the misses of a solver that has few. So a function goes if it adds next to
// nothing. Where nothing is allocated, so does a runtime function that adds little.
// The search for free pages goes too, since it depends on the heap's random address.
func (l Lines) subtract(without Lines, ops int, allocates bool) {
	with, before := l.byFunction(), without.byFunction()
	added := l.total()[instructions] - without.total()[instructions]
	for line, counts := range l {
		name := line.Function
		addedByFunction := with[name] - before[name]
		upkeep := !allocates && strings.HasPrefix(name, "runtime.")
		if addedByFunction < added/2000 || upkeep && addedByFunction < added/200 || pageSearch.MatchString(name) {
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
