package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/ladder"
	"github.com/bfslab/bfslab/internal/report/text"
)

func TestPagesMatchTheRawFiles(t *testing.T) {
	r := newRun("../../..")
	files, err := r.files()
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range []string{"README.md", "results/README.md", "results/auto.md", "results/service.md"} {
		if got, _ := os.ReadFile(filepath.Join(r.root, page)); string(got) != files[page] {
			t.Errorf("%s does not match results/raw; run scripts/results.sh pages", page)
		}
	}
}

// It works the README's table out again, with none of the lab's code.
func TestTheHeadlineHasTheMediansOfFire(t *testing.T) {
	r := newRun("../../..")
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
	for _, page := range []string{"README.md", "service.md"} {
		if claim := regexp.MustCompile(`.{0,60}no clear difference than`).FindString(newRun("../../..").Text(page)); claim != "" {
			t.Errorf("%s says %q", page, claim)
		}
	}
}

func TestAGainMustHoldInEveryRun(t *testing.T) {
	repeatsOf := func(ringTimes ...int) (repeats Repeats) {
		const line = "BenchmarkFire/family=dense/size=9/impl=%s 1 %d ns/op\n"
		var files []*benchfile.File
		for _, ringTime := range ringTimes {
			round := fmt.Sprintf(line+line, "list", 600, "ring", ringTime)
			file := must(benchfile.Read(strings.NewReader(strings.Repeat(round, 6)), "run"))
			files = append(files, file)
			repeats.runs = append(repeats.runs, Selection{ladder.New(file)})
		}
		repeats.Selection = Selection{ladder.New(files...)}
		return repeats
	}
	for want, repeats := range map[string]Repeats{
		"3× faster (2-4)": repeatsOf(200, 150, 300),
		"2× slower (2-2)": repeatsOf(1200, 1200, 1200),
		text.Unclear:      repeatsOf(200, 150, 600),
	} {
		if got := repeats.GainWithRange("ring", "list"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheRawFilesOfAFolderNameOneCommit(t *testing.T) {
	r := newRun("../../..")
	for folder, first := range map[string]string{"raw": "classic", "raw/service": "service/service-1", "raw/auto": "auto/small", "raw/avx512": "avx512/auto-best"} {
		commit := benchfile.ConfigValues("commit", r.file(first))[0]
		if !regexp.MustCompile(`^[0-9a-f]{7,40}$`).MatchString(commit) {
			t.Fatalf("the run is of %q, which is no commit", commit)
		}
		paths, _ := filepath.Glob(filepath.Join(r.root, "results", folder, "*.*"))
		for _, path := range paths {
			text := r.Text(folder + "/" + filepath.Base(path))
			if !strings.Contains(text, commit[:7]) || strings.Contains(text, "+changes") {
				t.Errorf("%s is not of commit %.7s", path, commit)
			}
		}
	}
}
