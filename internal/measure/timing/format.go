package timing

import (
	"bytes"
	"fmt"

	settings "github.com/bfslab/bfslab/internal/measure/setting"

	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/stats"
)

// Format returns rounds, of which there is at least one, in the Go benchmark
// format, with the configuration and names that go test -bench ./bench gives.
// The ending is its last line.
func Format(rounds []Round, setting settings.Setting, ending string) []byte {
	var samples []Sample
	var first, second []float64
	for _, round := range rounds {
		samples = append(samples, round.Samples...)
		first, second = append(first, round.Control[0].NsPerOp()), append(second, round.Control[1].NsPerOp())
	}
	noise := fmt.Sprintf(results.NoiseLine, 100*stats.NoiseFloor(first, second))
	return FormatSamples(samples, setting, noise+"\n"+ending)
}

// FormatSamples is Format for samples that had no control.
func FormatSamples(samples []Sample, setting settings.Setting, ending string) []byte {
	out := bytes.NewBufferString(setting.Header())
	for _, s := range samples {
		fmt.Fprintf(out, "Benchmark%s%s\t%d\t%.0f ns/op\t%.5g ns/cell", s.Name, setting.Suffix(), s.Ops, max(s.NsPerOp(), 1), s.NsPerOp()/float64(s.Cells))
		if s.Retained >= 0 {
			fmt.Fprintf(out, "\t%d retained-B", s.Retained)
		}
		fmt.Fprintf(out, "\t%d B/op\t%d allocs/op\n", s.Bytes/uint64(s.Ops), s.Allocs/uint64(s.Ops))
	}
	out.WriteString(ending + "\n")
	return out.Bytes()
}
