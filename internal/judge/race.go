package judge

import (
	"context"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/abtest/child"
	"github.com/bfslab/bfslab/internal/benchfile/stats"
)

// A Timing is one program's cost over all the large files.
type Timing struct {
	Seconds []float64 // for each round
	Peak    int64     // bytes; 0 where the system does not report it
	AtMost  bool      // the true peak may be lower: see ownPeak
}

// Race times the program and a rival on the large files, turn and turn about.
func (j *Judge) Race(ctx context.Context, rival Program) (timings [2]Timing, err error) {
	const (
		mostRounds  = 10
		leastRounds = 3
		enough      = 10 * time.Second
	)
	var inputs [][]byte
	for f := range timed(j.Format) {
		inputs = append(inputs, j.input(f))
	}
	forgetOwnPeak()
	programs := [2]Program{j.Program, rival}
	began := time.Now()
	for round := range mostRounds {
		if round >= leastRounds && time.Since(began) >= enough {
			break
		}
		if err := j.raceOnce(ctx, programs, inputs, round, &timings); err != nil {
			return timings, err
		}
	}
	return timings, nil
}

// raceOnce adds a round to the timings. The programs take turns to go first.
func (j *Judge) raceOnce(ctx context.Context, programs [2]Program, inputs [][]byte, round int, timings *[2]Timing) error {
	var seconds [2]float64
	for i, input := range inputs {
		for turn := range programs {
			who := (round + i + turn) % 2
			o, err := programs[who].run(ctx, input, generous(2*j.LargeTimeout))
			if err != nil {
				return err
			}
			if !o.exit.Success() {
				return fmt.Errorf("%s ended with %v while it was being timed", programs[who][0], o.exit)
			}
			seconds[who] += o.elapsed.Seconds()
			timings[who].Peak = max(timings[who].Peak, child.PeakMemory(o.exit))
		}
	}
	for who := range timings {
		timings[who].Seconds = append(timings[who].Seconds, seconds[who])
		timings[who].AtMost = timings[who].Peak <= ownPeak()
	}
	return nil
}

// Median returns the seconds of the middle round.
func (t Timing) Median() float64 { return stats.Median(t.Seconds) }

// On Linux a child's peak memory starts from its parent's. So we make ours as
// small as we can first, and treat a peak that is no higher as an upper bound.

func forgetOwnPeak() {
	debug.FreeOSMemory()
	if control, err := os.OpenFile("/proc/self/clear_refs", os.O_WRONLY, 0); err == nil {
		control.WriteString("5") // resets the peak resident size
		control.Close()
	}
}

func ownPeak() (bytes int64) {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	fmt.Sscan(rest, &bytes)
	return bytes << 10
}
