package peers

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"

	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// BenchmarkPeak reports the peak memory of bfslab solve on one 10,000×10,000
// grid. Run it on its own: a child's peak starts from its parent's.
func BenchmarkPeak(b *testing.B) {
	const side = 10_000
	program, path := need(b, bfslabPath), filepath.Join(b.TempDir(), "case.txt")
	for _, problem := range workload.Problems {
		for _, family := range []string{"open", "maze"} {
			generate := sync.OnceValue(func() error {
				file, err := os.Create(path)
				if err != nil {
					return err
				}
				defer file.Close()
				cmd := exec.Command(program, "gen", "--problem", string(problem), "--family", family, "--size", fmt.Sprint(side))
				cmd.Stdout = file
				return cmd.Run()
			})
			b.Run(fmt.Sprintf("family=%s_%s/size=%d/impl=bfslab", problem, family, side), func(b *testing.B) {
				gobench.Begin(b)
				if err := generate(); err != nil {
					b.Fatal(err)
				}
				var peak int64
				for b.Loop() {
					cmd := exec.Command(program, "solve", path)
					// The first case of a series has a way out.
					if got, err := cmd.Output(); err != nil || string(got) == "NO\n" || string(got) == "IMPOSSIBLE\n" {
						b.Fatalf("got %q, %v", got, err)
					}
					peak = max(peak, int64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)<<10)
				}
				b.ReportMetric(float64(peak)/side/side, "peak-B/cell")
			})
		}
	}
}
