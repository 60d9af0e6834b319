package worker

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/ring"
)

var garbage []byte

// Reading the statistics stops the world. Here the clock allocates, so they
// see both of its readings only if they are taken outside the timer.
func TestMemoryStatisticsAreReadOutsideTheTimer(t *testing.T) {
	const reading = 1 << 20
	r := New(LabSolvers()...)
	r.Now = func() time.Time {
		garbage = make([]byte, reading)
		return time.Time{}
	}
	response, err := r.Do(Request{Grids: []Grid{{grid.ProblemFire, 1, 1, []byte("J"), EncodeAnswer(1, true)}}, Solver: "ring", Count: 1})
	if err != nil || response.WrongAnswer != nil || response.Bytes/reading != 2 {
		t.Errorf("got %+v, %v", response, err)
	}
}

func TestOnlyAColdStartPaysForANewSolver(t *testing.T) {
	for cold, want := range map[bool]time.Duration{false: 0, true: 3 * time.Second} {
		r := New(LabSolvers()...)
		now := time.Time{}
		r.Now = func() time.Time { return now }
		newList := r.Solvers[0].New
		r.Solvers[0].New = func() Instance {
			now = now.Add(time.Second)
			return newList()
		}
		response, err := r.Do(Request{Grids: []Grid{{grid.ProblemFire, 1, 1, []byte("J"), EncodeAnswer(1, true)}}, Solver: "list", Count: 3, Cold: cold})
		if err != nil || response.Time != want {
			t.Errorf("cold %v: %v, %v", cold, response.Time, err)
		}
	}
}

var solversBuffer, runtimesOwn []byte

func TestRetainedIgnoresWhatIsAllocatedMeanwhile(t *testing.T) {
	const size = 1 << 20
	solversBuffer = make([]byte, size)
	runtimesOwn = nil
	got := Retained(func() {
		solversBuffer = nil
		runtimesOwn = make([]byte, size/2)
	})
	if got < size || got > size+size/50 {
		t.Errorf("got %d bytes, want %d", got, size)
	}
}

func TestANewSolverIsOneAllocation(t *testing.T) {
	for _, solver := range append(LabSolvers(), UserSolver[ring.Solver]("mine")) {
		if allocs := testing.AllocsPerRun(10, func() { solver.New() }); allocs > 1 {
			t.Errorf("%s: %v allocations", solver.Name, allocs)
		}
	}
}

// wrongOnce gives a wrong answer in the first call that any of them gets.
type wrongOnce struct {
	Instance
	calls *int
}

func (w wrongOnce) Escape(*grid.Fire) (int, bool) {
	*w.calls++
	return 1, *w.calls > 1
}

func TestALaterPassDoesNotHideAWrongAnswer(t *testing.T) {
	for _, request := range []Request{{FindRetained: true}, {FindPeak: true}, {Profile: Profile{Mode: "cpu", For: 20 * time.Millisecond}}} {
		calls := 0
		r := New(Solver{Name: "once", New: func() Instance { return wrongOnce{calls: &calls} }})
		r.Profiler = func(string, string, int) (func(), error) { return func() {}, nil }
		request.Grids = []Grid{{grid.ProblemFire, 1, 1, []byte("J"), EncodeAnswer(1, true)}}
		request.Solver = "once"
		request.Count = 1
		response, err := r.Do(request)
		if err != nil || response.WrongAnswer == nil {
			t.Errorf("%+v: got %+v, %v", request, response, err)
		}
	}
}

// hungry keeps a buffer of a megabyte for each column of the widest grid so far.
type hungry struct {
	Instance
	buffer []byte
}

func (h *hungry) Escape(g *grid.Fire) (int, bool) {
	if len(h.buffer) < g.Cols()<<20 {
		h.buffer = make([]byte, g.Cols()<<20)
	}
	return 1, true
}

func TestMemoryIsMeasuredOnEveryGrid(t *testing.T) {
	r := New(Solver{Name: "hungry", New: func() Instance { return new(hungry) }})
	right := EncodeAnswer(1, true)
	grids := []Grid{{grid.ProblemFire, 1, 1, []byte("J"), right}, {grid.ProblemFire, 1, 8, []byte("J......."), right}}
	response, err := r.Do(Request{Grids: grids, Solver: "hungry", FindRetained: true, FindPeak: true})
	if err != nil || response.Retained < 7<<20 || response.Peak < 7<<20 {
		t.Errorf("got %+v, %v; want 8 MB", response, err)
	}
}

// The bubble's clock moves only while every goroutine waits, so this does not depend on the machine's speed.
func TestAPeakOfTwoMillisecondsIsSeen(t *testing.T) {
	const size = 32 << 20
	synctest.Test(t, func(t *testing.T) {
		peak := PeakHeap(func() {
			garbage = make([]byte, size)
			time.Sleep(2 * time.Millisecond)
			garbage = nil
			runtime.GC()
		})
		if peak < size*9/10 {
			t.Errorf("got %d bytes, want %d", peak, size)
		}
	})
}
