package classic

import (
	"flag"
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

// A copy of classic_test.go runs without this, on go test's own defaults.
func TestMain(m *testing.M) {
	flag.Parse()
	if gobench.IsNamed("4000") { // an op takes seconds, so the -bench pattern must name this size
		sizes = append(sizes, 4000)
	}
	gobench.Main(m, "300ms", solvers...)
}
