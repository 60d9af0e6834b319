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
		if len([]rune(line)) > columns+1 {
			t.Errorf("too wide: %s", line)
		}
	}
	for _, want := range []string{
		`(?m)^ slice +the queue is a slice +4\.[45]\d× +20\.\d +200000$`, `(?m)^    hashset .* 31\.\d× slower`, `(?m)^   ring .* no clear difference`,
		`fastest solver is auto, (89|90)\.\d× as fast as list\.`, `largest step is from list to slice .* Allocations fall`, `hashset is 31\.\d× slower than ring`,
	} {
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}
