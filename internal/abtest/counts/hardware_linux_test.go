package counts

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"
)

// pagesEnv has the test binary touch so many new pages, and exit.
const pagesEnv = "BFSLAB_TEST_PAGES"

func TestMain(m *testing.M) {
	pages, err := strconv.Atoi(os.Getenv(pagesEnv))
	if err != nil {
		m.Run()
		return
	}
	memory, err := unix.Mmap(-1, 0, (1+pages)*os.Getpagesize(), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		log.Fatal(err)
	}
	unix.Madvise(memory, unix.MADV_NOHUGEPAGE) // it fails only where there are no huge pages
	for page := range pages {
		memory[page*os.Getpagesize()] = 1
	}
}

// Software events go through the same system call, and every machine has them.
func TestThePathOfHardwareCounters(t *testing.T) {
	faults := event{unix.PERF_TYPE_SOFTWARE, unix.PERF_COUNT_SW_PAGE_FAULTS}
	unknown := event{unix.PERF_TYPE_SOFTWARE, 9999}
	counter, err := faults.open()
	if err != nil {
		t.Skip(err)
	}
	unix.Close(counter)
	const pagesInAnOp = 50
	s := Subject{HardwareOps: Span{100, 300}}
	s.Run = func(ctx context.Context, ops int, _ []string) error {
		cmd := exec.CommandContext(ctx, os.Args[0])
		cmd.Env = append(os.Environ(), fmt.Sprint(pagesEnv, "=", ops*pagesInAnOp))
		return cmd.Run()
	}
	got, err := s.inHardware(t.Context(), [len(Events)]event{faults, unknown, unknown, unknown, unknown})
	if err != nil {
		t.Fatal(err)
	}
	if isNear := math.Abs(got[0]-pagesInAnOp) < 3; !isNear {
		t.Errorf("%v faults for %d pages", got[0], pagesInAnOp)
	}
	if !math.IsNaN(got[1]) {
		t.Errorf("an unknown event counted %v", got[1])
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
	whole := reading{50, 100, 100}.value()
	half := reading{50, 100, 50}.value()
	if whole != 50 || !math.IsNaN(half) {
		t.Errorf("got %v and %v", whole, half)
	}
}
