package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPagesMatchTheRawFiles(t *testing.T) {
	r := newRun("../../../../..")
	files, err := r.files()
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range []string{"README.md", "results/README.md"} {
		if got, _ := os.ReadFile(filepath.Join(r.root, page)); string(got) != files[page] || page == "README.md" && !headline.Match(got) {
			t.Errorf("%s does not match results/raw; run scripts/results.sh pages", page)
		}
	}
}
