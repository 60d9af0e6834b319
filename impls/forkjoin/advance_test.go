package forkjoin

import (
	"runtime"
	"testing"
)

// A cell that is lost from a wide level seldom changes an answer, since another path is
// as short. So the level itself is checked. With cells three apart, each alone
// finds its neighbours. With cells two apart, they compete for them.
func TestASplitLevelFindsEachNeighbourOnce(t *testing.T) {
	const side = 200
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, cores := range []int{1, 2, 3, 7} {
		runtime.GOMAXPROCS(cores)
		for _, spacing := range []int32{2, 3} {
			var solver Solver
			solver.begin(side, side)
			var frontier []node
			missing := map[node]bool{}
			for row := int32(1); row < side-1; row += spacing {
				for col := int32(1); col < side-1; col += spacing {
					frontier = append(frontier, node{row, col})
					solver.visited[row*side+col] = 1
					for _, step := range steps {
						missing[node{row + step.row, col + step.col}] = true
					}
				}
			}

			for _, found := range solver.advance(frontier) {
				if !missing[found] {
					t.Fatalf("%d cores, spacing %d: %v is no neighbour, or was found twice", cores, spacing, found)
				}
				delete(missing, found)
			}
			if len(missing) > 0 {
				t.Errorf("%d cores, spacing %d: %d neighbours were not found", cores, spacing, len(missing))
			}
		}
	}
}
