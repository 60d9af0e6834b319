package main

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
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
	for _, page := range []string{"README.md", "results/README.md", "results/auto.md"} {
		if got, _ := os.ReadFile(filepath.Join(r.root, page)); string(got) != files[page] || page == "README.md" && !headline.Match(got) {
			t.Errorf("%s does not match results/raw; run scripts/results.sh pages", page)
		}
	}
}

// It works the README's table out again, with none of the lab's code.
func TestTheHeadlineHasTheMediansOfFire(t *testing.T) {
	r := newRun("../../../../..")
	files, err := r.files()
	if err != nil {
		t.Fatal(err)
	}
	factors := map[string]float64{"": 1, "B": 1, "kB": 1e3, "MB": 1e6, "ms": 1e6, "s": 1e9}
	for _, solver := range []string{"list", "slice", "ring", "bitset", "singlepass"} {
		row := regexp.MustCompile("(?m)^\\| `" + solver + "` .*").FindString(files["README.md"])
		for i, unit := range []string{"ns/op", "allocs/op", "peak-B", "retained-B"} {
			var samples []float64
			line := regexp.MustCompile(`BenchmarkFire/family=dense/size=1000/impl=` + solver + `\b.*\s([\d.]+) ` + unit)
			for _, match := range line.FindAllStringSubmatch(r.Text("raw/classic.txt"), -1) {
				samples = append(samples, must(strconv.ParseFloat(match[1], 64)))
			}
			slices.Sort(samples)
			want := (samples[len(samples)/2] + samples[(len(samples)-1)/2]) / 2
			number, multiple, _ := strings.Cut(strings.TrimSpace(strings.Split(row, "|")[3+i]), " ")
			if got := must(strconv.ParseFloat(strings.ReplaceAll(number, ",", ""), 64)) * factors[multiple]; math.Abs(got-want) > 0.005*want {
				t.Errorf("%s has %v %s, and the README says %s %s", solver, want, unit, number, multiple)
			}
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
