package profiles

import (
	"path/filepath"

	seat "github.com/bfslab/bfslab/internal/measure/runner"
	"github.com/pkg/profile"
)

// Start is the seat.Profiler of the lab's own solvers.
func Start(p seat.Profile) (stop func(), err error) {
	// The library's own interrupt hook would exit with status 0.
	options := []func(*profile.Profile){profile.ProfilePath(filepath.Dir(p.Path)), profile.Quiet, profile.NoShutdownHook}
	switch Mode(p.Mode) {
	case CPU:
		options = append(options, profile.CPUProfile)
	case Trace:
		options = append(options, profile.TraceProfile)
	case Memory:
		// Without a rate, MemProfileAllocs records nothing.
		options = append(options, profile.MemProfileAllocs, profile.MemProfileRate(p.Rate))
	}
	return profile.Start(options...).Stop, nil
}
