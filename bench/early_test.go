package bench

import (
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

var familiesWithWalls = []string{"sparse", "dense", "percolation", "rooms", "maze", "corridor"}

// BenchmarkEarly runs singlepass and auto on each scene, as family=TERRAIN-SCENE.
func BenchmarkEarly(b *testing.B) {
	gobench.SkipUnlessNamed(b)
	for _, scene := range gen.Scenes() {
		for _, side := range []int{200, 1000} {
			for _, terrain := range familiesWithWalls {
				gobench.Run(b, scene.Problem, terrain+"-"+scene.Name, side, gobench.Solvers(b, "singlepass", "auto"))
			}
		}
	}
}
