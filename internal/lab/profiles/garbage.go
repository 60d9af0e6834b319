package profiles

import "regexp"

// The parts into which GarbageCosts splits a CPU profile.
const (
	Allocating    = "allocating"
	Collecting    = "collecting"
	WriteBarriers = "write-barriers"
	TheRest       = "the-rest"
)

// GarbageParts has those parts, in the order in which they are shown.
var GarbageParts = []string{Allocating, Collecting, WriteBarriers, TheRest}

// partStarts has the runtime's functions through which each part is entered. The allocator
// calls some of the collector's: it starts a collection, helps to mark, and sweeps before it reuses memory.
var partStarts = map[string]*regexp.Regexp{
	Allocating:    regexp.MustCompile(`^runtime\.(mallocgc|newobject|newarray|convT|growslice|makeslice)`),
	Collecting:    regexp.MustCompile(`^runtime\.(gcBgMarkWorker|gcStart|gcAssistAlloc|bgsweep|bgscavenge|sweepone|deductSweepCredit|_GC|\(\*sweepLocked\)\.sweep)`),
	WriteBarriers: regexp.MustCompile(`^(runtime\.)?(gcWriteBarrier|wbBufFlush|wbMove|wbZero|bulkBarrierPreWrite)`),
}

// GarbageCosts returns the share of a CPU profile that lies in each of GarbageParts. The innermost part of a stack gets its sample.
func (p *Profile) GarbageCosts() map[string]float64 {
	totals := map[string]int64{TheRest: p.Root.Total}
	divide(&p.Root, TheRest, totals)
	shares := map[string]float64{}
	for part, total := range totals {
		shares[part] = float64(total) / float64(max(p.Root.Total, 1))
	}
	return shares
}

// divide moves a frame's total from its caller's part to its own, and does the same for its callees.
func divide(frame *Frame, callersPart string, totals map[string]int64) {
	part := callersPart
	for name, start := range partStarts {
		if start.MatchString(frame.Name) {
			part = name
		}
	}
	totals[callersPart] -= frame.Total
	totals[part] += frame.Total
	for _, callee := range frame.Callees {
		divide(callee, part, totals)
	}
}
