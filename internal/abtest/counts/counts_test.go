package counts

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/pprof/profile"
)

func TestCachegrindsLinesBecomeAProfile(t *testing.T) {
	const output = "desc: x\nevents: Ir I1mr Dr D1mr DLmr D1mw Bc Bcm Bi Bim\nfl=a.go\nfn=f\n7 90000 9 9 1 2 3 4 5 6 7\n7 10000\nfn=noise\n8 3 0 0 50\n"
	if _, err := parseCachegrind(output); err == nil {
		t.Error("output with no end is read")
	}
	lines, _ := parseCachegrind(output + "summary: 1\n")
	lines.subtract(nil, 1, false)
	file, _ := lines.profile(1)
	p, err := profile.ParseData(file)
	if err != nil || len(p.Sample) != 1 || !slices.Equal(p.Sample[0].Value, []int64{100000, 10, 12, 4, 2}) || p.SampleType[2].Type != "branch-misses" || p.Location[0].Line[0].Line != 7 {
		t.Errorf("got %v, %v", p, err)
	}
}

func TestCountedOpsOutweighTheSetUp(t *testing.T) {
	const (
		op  = 5e6
		ops = 4
	)
	for setUp, want := range map[float64]float64{10e6: 20, 600e6: 120, 60e9: 160} {
		if got := enoughOps(op, setUp+ops*op, ops); got != want {
			t.Errorf("a set-up of %g instructions gets %g ops, want %g", setUp, got, want)
		}
	}
}

func TestABenchmarksProfileKeepsRareLines(t *testing.T) {
	s := &Subject{Ops: Span{1000, 2000}, samples: []opSample{{lines: Lines{{Function: "f"}: {0.25, 0, 0.004}}}}}
	file, ops, _ := s.Profile()
	p, err := profile.ParseData(file)
	if err != nil || ops != 1000 || len(p.Sample) != 1 || !slices.Equal(p.Sample[0].Value, []int64{250, 0, 4, 0, 0}) {
		t.Errorf("got %d ops, %v, %v", ops, p, err)
	}
}

func TestFunctionsAddUpToTheMedianCount(t *testing.T) {
	var s Subject
	for _, c := range []struct{ lookup, median float64 }{{900, 900}, {700, 800}, {1300, 900}, {100, 800}} {
		lines := Lines{{Function: "lookup"}: {c.lookup}, {Function: "loop"}: {50}}
		s.samples = append(s.samples, opSample{lines.total(), lines})
		if got := s.MedianByFunction(); got["lookup"] != c.median || got["loop"] != 50 {
			t.Errorf("%d samples give %v, want lookup %v and loop 50", len(s.samples), got, c.median)
		}
	}
}

func TestBothSidesAreLengthenedAlike(t *testing.T) {
	sides := []*Subject{{Ops: Span{10, 20}, wantedOps: 15, maxOps: 300}, {Ops: Span{10, 20}, wantedOps: 400, maxOps: 400}}
	lengthen(sides)
	if sides[0].Ops != (Span{300, 600}) || sides[1].Ops != sides[0].Ops {
		t.Errorf("got %+v and %+v", sides[0].Ops, sides[1].Ops)
	}
}

func TestWhenEarlyOpsStandForTheRest(t *testing.T) {
	timed := func(early, ordinary float64, alone ...float64) *trial {
		return &trial{early: []float64{early}, ordinary: []float64{ordinary}, alone: alone}
	}
	for name, c := range map[string]struct {
		old, new *trial
		want     bool
	}{
		"steady":                       {timed(100, 105), timed(200, 195), true},
		"a slow spell":                 {timed(100, 100), timed(100, 140, 102), true},
		"set-up":                       {timed(200, 100, 100), timed(210, 110, 110), true},
		"set-up, or a sibling's help":  {timed(200, 100), timed(200, 100), false},
		"a late cost":                  {timed(100, 140, 140), timed(100, 140, 140), false},
		"a late cost behind a warm-up": {timed(700, 150, 150), timed(700, 500, 500), false},
		"a sibling's work":             {timed(100, 300, 100), timed(100, 300, 100), false},
	} {
		c.new.otherSide = c.old
		if c.new.isSteady() != c.want {
			t.Errorf("%s is steady: %v", name, !c.want)
		}
	}
}

func TestANegativeCountIsNotKnown(t *testing.T) {
	got := new(Subject).plausible(Counts{5e6, -1, 2, -2, -50})
	if fmt.Sprint(got) != "[5e+06 NaN 0 0 NaN]" {
		t.Errorf("got %v", got)
	}
}

func TestWorkInAChildIsFound(t *testing.T) {
	run := func(starter string, calls float64) Lines {
		return Lines{{Function: starter}: {300}, {Function: "syscall.Syscall"}: {30 * calls}, {Function: "loop"}: {1e6 * min(calls, 101)}}
	}
	for name, c := range map[string]struct {
		shorter, longer Lines
		want            bool
	}{
		"one child for all the ops":        {run("syscall.forkExec", 100), run("syscall.forkExec", 100), true},
		"a child for each op, or a server": {run("syscall.forkExec", 100), run("syscall.forkExec", 200), true},
		"a child of C code":                {run("posix_spawn@@GLIBC_2.15", 100), run("posix_spawn@@GLIBC_2.15", 200), true},
		"a child in the set-up":            {run("syscall.forkExec", 100), run("syscall.forkExec", 103), false},
		"a file":                           {run("os.Open", 100), run("os.Open", 200), false},
	} {
		if c.longer.mayWorkInAChild(c.shorter, 1e-3) != c.want {
			t.Errorf("%s: got %v", name, !c.want)
		}
	}
}

func TestHowOftenAPairIsCounted(t *testing.T) {
	for _, c := range []struct {
		old, new []float64
		want     int
	}{
		{[]float64{1000, 1000}, []float64{1009, 1009}, 1},
		{[]float64{1000, 1001, 1000, 1000}, []float64{1020, 1021, 1020, 1020}, 3},
		{[]float64{1000, 1100, 1000, 1050, 1000, 1020}, []float64{1170, 1120, 1150, 1030, 1100, 1090}, 6},
		{[]float64{1000, 1100, 1000, 1050, 1000, 1020}, []float64{1270, 1220, 1250, 1110, 1200, 1190}, 6},
	} {
		taken := 1
		for areTooFew(c.old[:taken], c.new[:taken], 1) {
			taken++
		}
		if taken != c.want {
			t.Errorf("%v to %v: %d samples, want %d", c.old, c.new, taken, c.want)
		}
	}
}
