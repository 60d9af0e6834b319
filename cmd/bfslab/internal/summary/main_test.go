package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
)

func TestTheLadderFitsAndConcludes(t *testing.T) {
	times, text := map[string]float64{"list": 900, "slice": 200, "hashset": 3100, "auto": 10}, ""
	promised, _ := os.ReadFile("../../../../api.txt")
	solvers := slices.DeleteFunc(impls.List(), func(info impls.Info) bool { return !bytes.Contains(promised, []byte("\nimpls/"+info.Name+": ")) })
	for round := range 8 {
		for _, problem := range []string{"Fire", "Doors"} {
			for i, info := range solvers {
				time := cmp.Or(times[info.Name], 100) * (1 + float64((round*7+i*3)%5)/500)
				text += fmt.Sprintf("Benchmark%s/family=dense/size=316/impl=%s 1 %f ns/op %f ns/cell %.0f allocs/op\n", problem, info.Name, time, time/10, 1000*times[info.Name])
			}
		}
	}
	file, err := results.Read(strings.NewReader(text), "results")
	if err != nil {
		t.Fatal(err)
	}
	got := summary(ladder.New(file))
	for line := range strings.Lines(got) {
		if len([]rune(line)) > 101 {
			t.Errorf("too wide: %s", line)
		}
	}
	for _, want := range []string{
		`(?m)^ slice +the queue is a slice +4\.[45]\d× faster +20\.\d +200000$`, `(?m)^    hashset .* 31\.\d× slower`, `(?m)^   ring .* no clear difference`,
		`fastest solver is auto, (89|90)\.\d× faster than list\.`, `largest step is from list to slice .* Allocations fall`, `hashset is 31\.\d× slower than ring`,
	} {
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}

// Doors takes four times as long as Fire for list, and as long for the others.
func TestTheConclusionHasWhatTheFileHas(t *testing.T) {
	text := "Bfslab settings: parents=list:,newcomer:bitset\n"
	for range 6 {
		for i, impl := range []string{"list", "slice", "ring", "bitset", "singlepass", "newcomer"} {
			for problem, factor := range []int{1, 4} {
				ms := []int{60 * factor, 40, 20, 30, 10, 6}[i]
				text += fmt.Sprintf("Benchmark%s/family=dense/size=1000/impl=%s 1 %de6 ns/op %g ns/cell %d allocs/op %d peak-B %d retained-B\n",
					[]string{"Fire", "Doors"}[problem], impl, ms, float64(ms)/4, 9000-i+2000*problem, 500+i+100*problem, 100+i)
			}
		}
	}
	file, err := results.Read(strings.NewReader(text), "results")
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(conclusion(ladder.New(file), "BENCHSTAT")), " ")
	for _, want := range []string{
		"Fire and Doors on the family dense. One op solves 4 grids of 1000×1000.", "BENCHSTAT",
		"list 60 ms 240 ms - 10,000 550 B slice 40 ms 40 ms 3× faster 9,999 551 B ring 20 ms 20 ms 6× faster", "newcomer 6 ms 6 ms 20× faster",
		"slice is 3× faster than list, and makes 9,999 allocations in an op against 10,000.", "bitset is 1.50× slower than ring, and keeps 103 B between calls against 102 B.",
		"ring is 6× faster than list, and its heap peaks at 552 B against 550 B.", "newcomer is 5× faster than bitset", "The fastest solver is newcomer, 20× faster than list.",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}
