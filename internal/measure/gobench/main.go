package gobench

import (
	"flag"
	"fmt"
	"sync"
	"testing"

	"github.com/bfslab/bfslab/internal/measure"
)

// Main is the body of a TestMain. It lowers the default -benchtime, since there
// are hundreds of benchmarks, and adds the setting to the results.
// For a profile it sets the defaults that make one readable.
func Main(m *testing.M) {
	flag.Parse()
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	byDefault := func(name, value string) {
		if !given[name] {
			flag.Set(name, value)
		}
	}
	if given["test.cpuprofile"] {
		byDefault("test.benchtime", "3s") // for enough samples
	} else {
		byDefault("test.benchtime", "120ms")
	}
	if given["test.memprofile"] {
		byDefault("test.memprofilerate", "4096") // Go's 512 kB would often miss a bitset
	}
	if given["test.bench"] {
		printConfiguration()
	}
	if pattern := flag.Lookup("test.bench").Value.String(); m.Run() == 0 && pattern != "" && !ran {
		fmt.Print(hint(pattern))
	}
}

var printConfiguration = sync.OnceFunc(func() { fmt.Print(measure.OwnSetting(measure.DefaultSeed).Line()) })
