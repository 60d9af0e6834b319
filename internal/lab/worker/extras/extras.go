// Package extras gives a worker its kernels' name and pkg/profile. Package worker may not import those,
// since it is also built in users' modules. A worker that is built in the lab's own module adds them from here.
//
// A bfslab of any later version may build that worker, so these two functions keep their signatures.
package extras

import (
	"path/filepath"

	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/pkg/profile"
)

// Kernel names the vector code in use.
func Kernel() string { return cpu.Name() }

// StartProfile is a runner.Profiler on pkg/profile.
func StartProfile(mode, path string, rate int) (stop func(), err error) {
	// The library's own interrupt hook would exit with status 0.
	options := []func(*profile.Profile){profile.ProfilePath(filepath.Dir(path)), profile.Quiet, profile.NoShutdownHook}
	switch mode {
	case "cpu":
		options = append(options, profile.CPUProfile)
	case "trace":
		options = append(options, profile.TraceProfile)
	default:
		// Without a rate, MemProfileAllocs records nothing.
		options = append(options, profile.MemProfileAllocs, profile.MemProfileRate(rate))
	}
	return profile.Start(options...).Stop, nil
}
