package classic

import (
	"flag"
	"slices"
	"strconv"
	"testing"

	"github.com/bfslab/bfslab/internal/lab/gobench"
)

// A copy of classic_test.go runs without this, on go test's own defaults.
func TestMain(m *testing.M) {
	const largeSize = 4000 // an op takes seconds, so the -bench pattern must name this size
	allSizes := append(slices.Clone(sizes), largeSize)
	flag.Parse()
	if gobench.IsNamed(strconv.Itoa(largeSize)) {
		sizes = allSizes
	}
	gobench.Main(m, gobench.Package{
		Path:      "./bench/classic",
		Benchtime: "300ms",
		Functions: []string{"Fire", "Doors"},
		Families:  []string{family},
		Sizes:     allSizes,
		Solvers:   solvers,
	})
}
