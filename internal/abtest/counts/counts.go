package counts

import (
	"errors"
	"strings"

	"github.com/bfslab/bfslab/internal/benchfile"
)

// Events are what is counted. With "/cell" or "/op" they are units in result files.
var Events = [...]string{benchfile.Instructions, "branches", "branch-misses", "L1-misses", "LL-misses"}

// The indices of Events.
const (
	instructions = iota
	branches
	branchMisses
	l1Misses
	llMisses
)

// Counts has a number for each of Events. A count that is not known is NaN.
type Counts [len(Events)]float64

// A Source is where counts come from.
type Source string

// The sources. Auto is only asked for, and None only found.
const (
	Auto      Source = "auto"
	Hardware  Source = "hardware"
	Simulated Source = "simulated"
	None      Source = "none"
)

// Find returns the first of some sources that works here. With None, the error says what to install.
func Find(sources ...Source) (Source, error) {
	probes := map[Source]func() error{Hardware: probeHardware, Simulated: probeSimulator}
	var causes []string
	for _, source := range sources {
		err := probes[source]()
		if err == nil {
			return source, nil
		}
		causes = append(causes, err.Error())
	}
	return None, errors.New(strings.Join(causes, ", and "))
}
