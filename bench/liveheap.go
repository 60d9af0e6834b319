package bench

import (
	"runtime"
	"testing"

	"github.com/bfslab/bfslab/internal/lab/gobench"
)

// A record stands for a piece of a server's other data.
type record struct {
	left, right *record
	_           [16]byte
}

// KeepLiveHeap holds so many megabytes of small structs with two pointers each, until b and its
// sub-benchmarks have ended. Each collection must follow all of those pointers, as it does in
// a server with a large cache. Call it in a benchmark that only runs sub-benchmarks.
func KeepLiveHeap(b *testing.B, megabytes int) {
	const recordBytes = 32
	defer gobench.PauseMemoryProfile()()
	root := newTree(megabytes * 1e6 / recordBytes)
	b.Cleanup(func() { runtime.KeepAlive(root) })
}

func newTree(records int) *record {
	if records == 0 {
		return nil
	}
	root := new(record)
	root.left = newTree(records / 2)
	root.right = newTree(records - 1 - records/2)
	return root
}
