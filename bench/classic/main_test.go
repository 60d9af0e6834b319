package classic

import (
	"flag"
	"fmt"
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

// A copy of classic_test.go runs without this, on go test's own defaults.
func TestMain(m *testing.M) {
	flag.Parse()
	for _, size := range []int{2000, 4000} { // an op takes seconds, so the -bench pattern must name them
		if gobench.IsNamed(fmt.Sprint(size)) {
			sizes = append(sizes, size)
		}
	}
	gobench.Main(m, "300ms", solvers...)
}
