package testenv

import (
	"flag"
	"os"
	"path/filepath"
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
		t.Errorf("%s differs; if that is intended, run the test with -update.\nGot:\n%s\nWant:\n%s", path, got, want)
	}
}
