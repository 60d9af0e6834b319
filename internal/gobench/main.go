package gobench

import (
	"flag"
	"fmt"
	"testing"

	"github.com/bfslab/bfslab/internal/machine"
	"github.com/bfslab/bfslab/internal/workload"
)

// Main is the body of a TestMain. It lowers the default -benchtime, since there
// are hundreds of benchmarks, and adds the seed and kernel to the results.
// A profile keeps Go's default, for the sake of its samples.
func Main(m *testing.M) {
	flag.Parse()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	if !given["test.benchtime"] && !given["test.cpuprofile"] {
		flag.Set("test.benchtime", "150ms")
	}
	if given["test.bench"] {
		fmt.Print(machine.Configuration(workload.DefaultSeed))
	}
	m.Run()
}
