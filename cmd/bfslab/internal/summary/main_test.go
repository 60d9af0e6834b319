package main

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/results"
	"github.com/bfslab/bfslab/internal/results/ladder"
)

func TestTheLadderFitsAndConcludes(t *testing.T) {
	times, text := map[string]float64{"list": 900, "slice": 200, "hashset": 3100, "auto": 10}, ""
	for round := range 8 {
		for _, problem := range []string{"Fire", "Doors"} {
			for i, info := range impls.List() {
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

func TestTheConclusionOnTheClassicFive(t *testing.T) {
	text := ""
	for range 6 {
		for i, impl := range ladder.ClassicFive {
			text += fmt.Sprintf("BenchmarkFire/family=dense/size=1000/impl=%s 1 %d ns/op %d allocs/op %d peak-B %d retained-B\n", impl, []int{60, 20, 10, 15, 5}[i], 9-i, 500+i, 100+i)
		}
	}
	file, err := results.Read(strings.NewReader(text), "results")
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(conclusion(ladder.New(file))), " ")
	for _, want := range []string{"slice 3× faster, ring 6× faster", "list 9, slice 8", "bitset 503 B", "retains 103 B, where ring retains 102 B", "against ring: 1.50× slower"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}
