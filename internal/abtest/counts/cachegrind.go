package counts

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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

// SimulatorSlowdown is how many times longer a program takes in the simulator.
const SimulatorSlowdown = 50

// SimulatorEnv adds to a program's settings. valgrind cannot follow Go's preempting
// signals. Counts must repeat, so the collector is off, since it runs by the clock, and so is the
// memory profiler, which samples at random. A forced collection stops the world: valgrind runs one thread
// at a time, so a thread that waits for a concurrent sweep would spin for up to billions of instructions.
func SimulatorEnv(env []string) []string {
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
	allocates := benchfile.Value(s.Result, benchfile.Allocs) > 0
	lines.subtract(shorter, s.Ops.Len(), allocates)
	enough := enoughOps(lines.total()[instructions], shorter.total()[instructions], s.Ops.From)
	s.wantedOps = int(min(enough, float64(s.maxOps)))
	return lines, nil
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
	output := filepath.Join(s.Scratch, rand.Text())
	outputFlag := "--cachegrind-out-file=" + strings.ReplaceAll(output, "%", "%%")
	if err := s.Run(ctx, ops, append(slices.Clone(cachegrind), outputFlag)); err != nil {
		return nil, err
	}
	text, err := os.ReadFile(output)
	if err != nil {
		return nil, err
	}
	return parseCachegrind(string(text))
}
