package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/results"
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

// A sentence is written for the result that it had. A new run may need new words.
func TestNoGainIsClaimedWhereNoneIsClear(t *testing.T) {
	article := newRun("../../../../..").Text("README.md")
	if claim := regexp.MustCompile(`.{0,60}no clear difference than`).FindString(article); claim != "" {
		t.Errorf("the findings say %q", claim)
	}
}

func TestRawFilesNameOneCommit(t *testing.T) {
	r := newRun("../../../../..")
	commit := results.ConfigValues("commit", r.file("classic"))[0]
	if !regexp.MustCompile(`^[0-9a-f]{7,40}$`).MatchString(commit) {
		t.Fatalf("the run is of %q, which is no commit", commit)
	}
	paths, _ := filepath.Glob(filepath.Join(r.root, "results/raw/*"))
	for _, path := range paths {
		text := r.Text("raw/" + filepath.Base(path))
		if !strings.Contains(text, commit[:7]) || strings.Contains(text, "+changes") {
			t.Errorf("%s is not of commit %.7s", path, commit)
		}
	}
}
