package runner

import (
	"embed"
	"strings"
)

// Source is the files that workers are built from.
//
//go:embed runner.go serve.go profile.go heap.go impls.go
var Source embed.FS

// IsSolving reports whether a function in a profile is the one that calls the
// solver, here or in a worker, where its package is main.
func IsSolving(function string) bool { return strings.HasSuffix(function, ".(*Runner).solve") }
