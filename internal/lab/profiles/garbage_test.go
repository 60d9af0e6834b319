package profiles

import (
	"maps"
	"strings"
	"testing"
)

func TestTheInnermostPartOfAStackGetsItsSample(t *testing.T) {
	p := new(Profile)
	for stack, samples := range map[string]int64{
		"Escape":                            10,
		"Escape PushFront runtime.memmove":  2,
		"Escape runtime.convTnoptr":         4,
		"Escape runtime.mallocgc nextFree":  8,
		"runtime.gcBgMarkWorker scanobject": 3,
		"Escape runtime.mallocgc refill runtime.(*sweepLocked).sweep free": 1,
		"Escape runtime.newobject runtime.gcAssistAlloc scanobject":        2,
		"Escape PushFront gcWriteBarrier runtime.wbBufFlush findObject":    2,
	} {
		frame := &p.Root
		frame.Total += samples
		for name := range strings.FieldsSeq(stack) {
			frame = frame.callee(name)
			frame.Total += samples
		}
	}
	want := map[string]float64{TheRest: 12.0 / 32, Allocating: 12.0 / 32, Collecting: 6.0 / 32, WriteBarriers: 2.0 / 32}
	if got := p.GarbageCosts(); !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
