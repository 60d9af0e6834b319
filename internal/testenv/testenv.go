// Package testenv is what the tests of several packages share. Only tests import it.
//
// It keeps go test ./... quick. With Variable set in the environment, as .ci/run sets it, the long tests run
// too, and random tests try all their cases. Golden compares output with a file, which -update rewrites.
// For the kernels' tests, it runs a test with every set, and has memory that faults when it is overrun.
package testenv

import (
	"os"
	"testing"
)

// Variable asks for the long tests. It is not CI, which most CI systems set: the long
// tests need more than go test's limit of ten minutes.
const Variable = "BFSLAB_LONG_TESTS"

// Full reports whether the long tests are wanted.
func Full() bool { return os.Getenv(Variable) != "" }

// Long skips a long test, unless long tests are wanted.
func Long(t *testing.T) {
	if !Full() {
		t.Skipf("this is a long test; set %s=1 to run it", Variable)
	}
}

// Of returns how many of a random test's n cases to try.
func Of(n int) int {
	if Full() {
		return n
	}
	return (n + 7) / 8
}
