// Package counts says why a solver or a benchmark takes the time that it does: it
// counts instructions, branches and misses, by the CPU's counters or in a simulator.
package counts

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/bfslab/bfslab/internal/results"
	"golang.org/x/perf/benchfmt"
	"golang.org/x/sync/errgroup"
)

// Events are what is counted. With "/cell" or "/op" they are units in result files.
var Events = [...]string{results.Instructions, "branches", "branch-misses", "L1-misses", "LL-misses"}

// The indices of Events.
const instructions, branches, branchMisses, l1Misses, llMisses = 0, 1, 2, 3, 4

// Counts has a number for each of Events. One that is not known is NaN.
type Counts [len(Events)]float64

// A Source is where counts come from.
type Source string

// The sources. Auto is only asked for, and None only found.
const (
	Auto      Source = "auto"
	Hardware  Source = "hardware"
	Simulated Source = "simulated"
	None      Source = "none"
)

// Find returns the first of some sources that works here. With None, the error says what to install.
func Find(sources ...Source) (Source, error) {
	probes := map[Source]func() error{Hardware: probeHardware, Simulated: probeSimulator}
	var causes []string
	for _, source := range sources {
		err := probes[source]()
		if err == nil {
			return source, nil
		}
		causes = append(causes, err.Error())
	}
	return None, errors.New(strings.Join(causes, ", and "))
}

// A Subject is a solver on a workload, or a benchmark, that is ready to be counted.
// Every count is that of a longer run less a shorter one, each in a process of its own.
// That leaves out the start of the process, and set-up that is done once.
type Subject struct {
	Result *benchfmt.Result // to which Count adds
	Folder string           // the name of the folder for its profile
	Lines  Lines            // of one op, once Count has simulated it

	cells   int    // in an op, if the counts are for a cell
	scratch string // a folder for the simulator's files
	// run runs some ops, in the simulator if it is given that command.
	run func(ctx context.Context, ops int, valgrind []string) error
	// The ops of the shorter run and the longer, for each source.
	simulatorOps, hardwareOps [2]int
	// maxOps is how far a shorter run may be lengthened until its ops outweigh its set-up.
	maxOps int
}

// Count counts the subjects, and calls progress after each.
func Count(ctx context.Context, subjects []*Subject, source Source, progress func(done, total int)) error {
	if source == None {
		return nil
	}
	// Simulations cannot disturb each other. Real counts can, through the caches.
	counting, ctx := errgroup.WithContext(ctx)
	counting.SetLimit(1)
	if source == Simulated {
		counting.SetLimit(runtime.GOMAXPROCS(0))
	}
	var done atomic.Int64
	for _, subject := range subjects {
		counting.Go(func() error {
			err := subject.count(ctx, source)
			progress(int(done.Add(1)), len(subjects))
			return err
		})
	}
	return counting.Wait()
}

func (s *Subject) count(ctx context.Context, source Source) (err error) {
	var counts Counts
	if source == Hardware {
		counts, err = s.inHardware(ctx, hardwareEvents)
	} else {
		s.Lines, err = s.simulate(ctx)
		counts = s.Lines.total()
	}
	for i, count := range counts {
		if i >= branchMisses && count < max(counts[instructions]/1e6, 1e-4*float64(s.cells)) { // so rare a miss is as likely to be the harness's
			count = 0
		}
		per := "/op"
		if s.cells > 0 {
			count, per = count/float64(s.cells), "/cell"
		}
		results.Add(s.Result, count, Events[i]+per)
	}
	return err
}

// inHardware gives each event runs of its own, so that none waits for a free counter.
func (s *Subject) inHardware(ctx context.Context, events [len(Events)]event) (counts Counts, err error) {
	for i, e := range events {
		var totals [2]float64
		for run, ops := range s.hardwareOps {
			totals[run], err = e.count(func() error { return s.run(ctx, ops, nil) })
			if err != nil {
				return counts, err
			}
		}
		counts[i] = max(totals[1]-totals[0], 0) / float64(s.hardwareOps[1]-s.hardwareOps[0])
	}
	return counts, nil
}

// File returns all the results of some subjects.
func File(subjects []*Subject) *results.File {
	file := new(results.File)
	for _, subject := range subjects {
		file.Results = append(file.Results, subject.Result.Clone())
	}
	return file
}

// FileToCompare is File with only what repeats: the counts, or with no source the
// allocations. Simulated counts are declared exact, so one sample a side can be compared.
func FileToCompare(subjects []*Subject, source Source) *results.File {
	file := File(subjects)
	for _, result := range file.Results {
		result.Values = slices.DeleteFunc(result.Values, func(v benchfmt.Value) bool {
			if source == None {
				return v.Unit != results.Bytes && v.Unit != results.Allocs
			}
			event, _, _ := strings.Cut(v.Unit, "/")
			return !slices.Contains(Events[:], event)
		})
		for _, v := range result.Values {
			if source == Simulated {
				file.Declare(v.Unit, "assume", "exact")
				file.Declare(v.Unit, "better", "lower")
			}
		}
	}
	return file
}
