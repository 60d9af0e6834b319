package bench

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

// BenchmarkAwkward gives auto's speed over singlepass's on grids that are built to
// cost bits more than a queue. One op is a few turns of each.
func BenchmarkAwkward(b *testing.B) {
	gobench.SkipUnlessNamed(b)
	for _, problem := range workload.Problems {
		for _, awkward := range sample.AwkwardGrids(problem) {
			for _, side := range []int{33, 100, 316, 1000} {
				b.Run(fmt.Sprintf("problem=%s/grid=%s/size=%d", problem, awkward.Name, side), func(b *testing.B) {
					gobench.Begin(b)
					g, pair, ratios := awkward.Make(side), new(timedPair), []float64{}
					for b.Loop() {
						ratios = append(ratios, pair.ratio(b, g, 5))
					}
					slices.Sort(ratios)
					b.ReportMetric(ratios[len(ratios)/2], "speedup")
				})
			}
		}
	}
}
