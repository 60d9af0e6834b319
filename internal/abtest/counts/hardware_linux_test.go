package counts

import (
	"math"
	"testing"

	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/lab/client"
	"golang.org/x/sys/unix"
)

// Software events go through the same system call, and every machine has them.
func TestThePathOfHardwareCounters(t *testing.T) {
	faults, unknown := event{unix.PERF_TYPE_SOFTWARE, unix.PERF_COUNT_SW_PAGE_FAULTS}, event{unix.PERF_TYPE_SOFTWARE, 9999}
	counter, err := faults.open()
	if err != nil {
		t.Skip(err)
	}
	unix.Close(counter)
	count := func(job client.Job, ops float64, events ...event) (Counts, error) {
		slow := benchfile.NewResult("known", 1)
		benchfile.Add(slow, 100e6/ops, "ns/op")
		return solverSubject(job, slow).inHardware(t.Context(), [len(Events)]event(events))
	}
	// Starting the worker costs over 1,000 faults, give or take 250, and solving none. A difference below 0 is NaN.
	got, err := count(job(t, "known"), 300, faults, unknown, unknown, unknown, unknown)
	if err != nil || got[0] >= 2.5 || got[0] < 0 || !math.IsNaN(got[2]) {
		t.Errorf("got %v, %v", got, err)
	}
	// With no collector each new solver has new pages.
	cold := job(t, "known")
	cold.Workload.Cold, cold.Program.Env = true, append(cold.Program.Env, "GOGC=off")
	got, err = count(cold, 20, faults, unknown, unknown, unknown, unknown)
	if err != nil || !(got[0] >= 1 && got[0] < 1100) {
		t.Errorf("cold: %v faults for 512 pages, %v", got[0], err)
	}
}

// The numbers are those of linux/perf_event.h.
func TestEachColumnHasItsEvent(t *testing.T) {
	want := map[string]event{
		"instructions": {0, 1}, "branches": {0, 4}, "branch-misses": {0, 5}, "L1-misses": {3, 0x10000}, "LL-misses": {3, 0x10002},
	}
	for i, name := range Events {
		if hardwareEvents[i] != want[name] {
			t.Errorf("%s counts %v", name, hardwareEvents[i])
		}
	}
}

func TestACounterThatWasOffForAWhileIsNotScaled(t *testing.T) {
	if whole, half := (reading{50, 100, 100}).value(), (reading{50, 100, 50}).value(); whole != 50 || !math.IsNaN(half) {
		t.Errorf("got %v and %v", whole, half)
	}
}
