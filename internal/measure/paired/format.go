package paired

import (
	"bytes"
	"fmt"
	"runtime"

	"github.com/bfslab/bfslab/internal/measure"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// Format returns rounds, of which there is at least one, in the Go benchmark
// format, with the configuration and names that go test -bench ./bench gives.
func Format(rounds []Round, seed uint64) []byte {
	var out bytes.Buffer
	out.WriteString(measure.Configuration(seed))
	fmt.Fprintf(&out, "goos: %s\ngoarch: %s\npkg: github.com/bfslab/bfslab/bench\ncpu: %s\n", runtime.GOOS, runtime.GOARCH, measure.CPU())
	suffix := ""
	if procs := runtime.GOMAXPROCS(0); procs > 1 {
		suffix = fmt.Sprint("-", procs)
	}
	var first, second []float64
	for _, round := range rounds {
		for _, s := range round.Samples {
			fmt.Fprintf(&out, "Benchmark%s%s\t%d\t%.0f ns/op\t%.5g ns/cell\t%d retained-B\t%d B/op\t%d allocs/op\n",
				s.Name, suffix, s.Ops, max(s.nsPerOp(), 1), s.nsPerOp()/float64(s.Cells), s.Retained, s.Bytes/uint64(s.Ops), s.Allocs/uint64(s.Ops))
		}
		for _, pair := range round.Controls {
			first, second = append(first, pair[0].nsPerOp()), append(second, pair[1].nsPerOp())
		}
	}
	fmt.Fprintf(&out, results.NoiseLine+"\n", 100*stats.NoiseFloor(first, second))
	return out.Bytes()
}
