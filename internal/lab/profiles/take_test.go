package profiles

import (
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

func TestOnlyTheHarnessLeavesAMemoryProfile(t *testing.T) {
	for stack, want := range map[string]bool{
		"mine.Escape main.(*Worker).solve main.main runtime.main": false,
		"mine.search mine.Escape.func1":                           false,
		"gob.Decode main.main runtime.main":                       true,
		"runtime.allocm runtime.mstart":                           true,
	} {
		var sample profile.Sample
		for _, name := range strings.Fields(stack) {
			sample.Location = append(sample.Location, &profile.Location{Line: []profile.Line{{Function: &profile.Function{Name: name}}}})
		}
		if isHarness(&sample) != want {
			t.Errorf("%s: the harness's is %v", stack, !want)
		}
	}
}
