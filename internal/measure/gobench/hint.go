package gobench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/workload"
)

// hint takes a pattern that matched nothing, and suggests a pattern that selects the benchmarks that its words name.
func hint(pattern string) string {
	levels := [4][]string{}
	for _, word := range strings.FieldsFunc(strings.ToLower(pattern),
		func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		word = strings.TrimPrefix(word, "benchmark")
		side, _ := strconv.Atoi(word)
		switch {
		case word == "fire" || word == "doors":
			levels[0] = append(levels[0], workload.FunctionName(grid.Problem(word)))
		case slices.ContainsFunc(gen.Families(), func(f gen.Family) bool { return f.Name == word }):
			levels[1] = append(levels[1], word)
		case slices.Contains(workload.Sizes, side):
			levels[2] = append(levels[2], word)
		case slices.ContainsFunc(impls.List(), func(i impls.Info) bool { return i.Name == word }):
			levels[3] = append(levels[3], word)
		}
	}
	parts := []string{"^Benchmark(Fire|Doors)$", "family=dense$", "size=316$", "impl="}
	for i, key := range []string{"^Benchmark", "family=", "size=", "impl="} {
		if words := levels[i]; len(words) == 1 {
			parts[i] = key + words[0] + "$"
		} else if len(words) > 1 {
			parts[i] = key + "(" + strings.Join(words, "|") + ")$"
		}
	}
	return fmt.Sprintf("No benchmark here matches %q: each part between slashes matches one level of a name. "+
		"Try:\n  go test -bench '%s' ./bench\n", pattern, strings.Join(parts, "/"))
}
