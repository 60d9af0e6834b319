package counts

import (
	"bytes"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/bfslab/bfslab/internal/measure/worker"
	"github.com/bfslab/bfslab/internal/results"
	"golang.org/x/perf/benchfmt"
)

// Model says what the simulator's misses are those of.
const Model = "a simple branch predictor, no prefetcher, a 32 KiB L1 and an 8 MiB last-level cache"

// The caches are fixed, so that counts agree between machines. The user's own
// options for valgrind are left out: they are usually for another of its tools.
var cachegrind = []string{
	"valgrind", "--command-line-only=yes", "--quiet", "--tool=cachegrind", "--vgdb=no", "--cache-sim=yes", "--branch-sim=yes",
	"--I1=32768,8,64", "--D1=32768,8,64", "--LL=8388608,16,64",
}

// eventOf says to which of Events each of cachegrind's adds.
var eventOf = map[string]int{"Ir": 0, "Bc": 1, "Bi": 1, "Bcm": 2, "Bim": 2, "D1mr": 3, "D1mw": 3, "DLmr": 4, "DLmw": 4}

func probeSimulator() error {
	if _, err := exec.LookPath(cachegrind[0]); err != nil {
		return errors.New("valgrind, which simulates the counts, is not installed (on Debian: apt-get install valgrind; it does not run on Apple silicon or Windows)")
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

// Simulate counts a run with some ops and one without, and subtracts. cost is the solver's Cost.
func (j Job) Simulate(ctx context.Context, cost *benchfmt.Result) (Lines, error) {
	// Start-up varies by 100,000 instructions, so the ops must come to tens of millions.
	ops := opsIn(10*time.Millisecond, cost)
	allocs, _ := cost.Value(results.Allocs)
	without, err := j.simulate(ctx, 0)
	if err != nil {
		return nil, err
	}
	lines, err := j.simulate(ctx, ops)
	lines.subtract(without, ops, allocs > 0)
	return lines, err
}

func (j Job) simulate(ctx context.Context, ops int) (Lines, error) {
	output, err := os.CreateTemp(j.Scratch, "cachegrind")
	if err != nil {
		return nil, err
	}
	output.Close()
	defer os.Remove(output.Name())
	program := *j.Program
	outputFlag := "--cachegrind-out-file=" + strings.ReplaceAll(output.Name(), "%", "%%")
	program.Command = slices.Concat(cachegrind, []string{outputFlag}, program.Command)
	// valgrind runs one thread at a time, and cannot follow Go's preempting signals. The
	// collector is off, since when it runs depends on the clock, and counts must repeat.
	debug := strings.TrimPrefix(os.Getenv("GODEBUG")+",asyncpreemptoff=1", ",")
	program.Env = append(slices.Clone(program.Env), "GOMAXPROCS=1", "GODEBUG="+debug, "GOGC=off")
	program.Slowness = 50
	process, err := j.start(ctx, &program, warmingGrids(j.Workload.Grids))
	if err != nil {
		return nil, err
	}
	_, err = process.Do(runner.Request{Count: ops * len(j.Workload.Grids)})
	exit := process.Close()
	if err != nil || exit != nil {
		return nil, errors.Join(err, ctx.Err(), exit)
	}
	text, err := os.ReadFile(output.Name())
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

// subtract leaves what one of ops adds to a run without them.
//
// Start-up, the scheduler and the pipes differ from run to run, and would be most
// of the misses of a solver that has few. So a function goes if it adds next to
// nothing. Unless the solver allocates, so does one of the runtime's that start-up
// used much too, but for those that copy and clear memory.
func (l Lines) subtract(without Lines, ops int, allocates bool) {
	with, before := l.instructions(), without.instructions()
	added := l.total()[0] - without.total()[0]
	for line, counts := range l {
		name := line.Function
		own := with[name] - before[name]
		upkeep := !allocates && strings.HasPrefix(name, "runtime.") && !strings.HasPrefix(name, "runtime.mem")
		if own < added/2000 || upkeep && own < max(added/50, before[name]) {
			delete(l, line)
			continue
		}
		for i := range counts {
			counts[i] = (counts[i] - without[line][i]) / float64(ops)
		}
		l[line] = counts
	}
}

// instructions returns the count in each function.
func (l Lines) instructions() map[string]float64 {
	byFunction := map[string]float64{}
	for line, counts := range l {
		byFunction[line.Function] += counts[0]
	}
	return byFunction
}

func (l Lines) total() (total Counts) {
	for _, counts := range l {
		for i, n := range counts {
			total[i] += n
		}
	}
	for i := range total {
		total[i] = max(total[i], 0)
	}
	return total
}

// withoutLines returns a copy of a program in which valgrind finds no debugging
// sections. Reading those is a third of a short run, and only profiles need them.
func withoutLines(p *worker.Program, scratch string) (*worker.Program, error) {
	program, err := os.ReadFile(p.Command[0])
	if err != nil {
		return nil, err
	}
	file, err := elf.NewFile(bytes.NewReader(program))
	if err != nil || file.Section(".shstrtab") == nil {
		return p, nil
	}
	table := file.Section(".shstrtab")
	names := program[table.Offset:][:table.Size]
	copy(names, bytes.ReplaceAll(names, []byte("debug_"), []byte("hidden")))
	quick := *p
	quick.Command = slices.Clone(p.Command)
	quick.Command[0] = filepath.Join(scratch, filepath.Base(p.Command[0])) // a program may go by its name
	return &quick, os.WriteFile(quick.Command[0], program, 0o700)
}
