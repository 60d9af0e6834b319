package worker

import (
	"embed"
	"regexp"
)

// Source is the files that workers are built from.
//
//go:embed worker.go serve.go profile.go heap.go clock.go impls.go
var Source embed.FS

// SolveFunction matches, in a profile, the function that calls the solver: here, or in a worker, where its package is main.
var SolveFunction = regexp.MustCompile(`\.\(\*Worker\)\.solve$`)
