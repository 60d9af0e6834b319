package service

import (
	"testing"

	"github.com/bfslab/bfslab/internal/lab/gobench"
)

// A copy of the other files runs without this, on go test's own defaults.
func TestMain(m *testing.M) {
	gobench.Main(m, gobench.Package{
		Path:      "./bench/service",
		Benchtime: "300ms",
		Functions: []string{"ShortDoors", "ShortFire", "Load", "Owner"},
		Families:  []string{doorsFamily, fireFamily},
		Sizes:     sizes,
		Solvers:   solvers,
		Examples:  []string{"Short//size=1000/impl=ring", "Load///live=256MB/impl=ring", "Owner////owner=pool"},
	})
}
