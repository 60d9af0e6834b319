// Package effort keeps go test ./... quick. With CI set in the environment, as
// .ci/run sets it, the long tests run too, and random tests try all their cases.
package effort

import (
	"os"
	"testing"
)

// Full reports whether the long tests are wanted.
func Full() bool { return os.Getenv("CI") != "" }

// Long skips a long test, unless long tests are wanted.
func Long(t *testing.T) {
	if !Full() {
		t.Skip("this is a long test; set CI=true to run it")
	}
}

// Of returns how many of a random test's n cases to try.
func Of(n int) int {
	if Full() {
		return n
	}
	return (n + 7) / 8
}
