package testenv

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Update is the flag with which tests rewrite what they would compare with.
var Update = flag.Bool("update", false, "rewrite the golden files")

// Golden checks that got is what testdata/NAME.golden holds.
func Golden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if *Update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("%s differs; if that is intended, run the test with -update.\n%s", path, firstDifference(got, string(want)))
	}
}

// firstDifference shows the first line in which two unequal texts differ.
func firstDifference(got, want string) string {
	gotLines := append(strings.SplitAfter(got, "\n"), "the end")
	wantLines := append(strings.SplitAfter(want, "\n"), "the end")
	line := 0
	for line < min(len(gotLines), len(wantLines))-1 && gotLines[line] == wantLines[line] {
		line++
	}
	return fmt.Sprintf("Line %d is\n%q, and not\n%q", line+1, gotLines[line], wantLines[line])
}
