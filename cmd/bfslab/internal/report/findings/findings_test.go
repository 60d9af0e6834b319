package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTablesMatchTheRawFiles(t *testing.T) {
	r, err := load("../../../../..")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range pages {
		want, err := r.refresh(page)
		got, _ := os.ReadFile(filepath.Join(r.root, page))
		if err != nil || string(got) != want || !block.Match(got) {
			t.Errorf("%s does not match results/raw; run scripts/results.sh tables (%v)", page, err)
		}
	}
}
