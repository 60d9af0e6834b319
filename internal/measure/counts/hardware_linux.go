package counts

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"runtime"
	"unsafe"

	seat "github.com/bfslab/bfslab/internal/measure/runner"
	"golang.org/x/sys/unix"
)

// An event is a kind of counter and its configuration, as perf_event_open has them.
type event struct {
	kind   uint32
	config uint64
}

var hardwareEvents = [len(Events)]event{
	{unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_INSTRUCTIONS},
	{unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
	{unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_BRANCH_MISSES},
	{unix.PERF_TYPE_HW_CACHE, unix.PERF_COUNT_HW_CACHE_L1D | unix.PERF_COUNT_HW_CACHE_OP_READ<<8 | unix.PERF_COUNT_HW_CACHE_RESULT_MISS<<16},
	{unix.PERF_TYPE_HARDWARE, unix.PERF_COUNT_HW_CACHE_MISSES},
}

// open returns a counter that is off in this thread, and on in every program
// that the thread starts, with all its threads: so the collector's work counts too.
func (e event) open() (int, error) {
	attributes := unix.PerfEventAttr{
		Type: e.kind, Config: e.config, Size: uint32(unsafe.Sizeof(unix.PerfEventAttr{})),
		Bits:        unix.PerfBitDisabled | unix.PerfBitInherit | unix.PerfBitEnableOnExec | unix.PerfBitExcludeKernel | unix.PerfBitExcludeHv,
		Read_format: unix.PERF_FORMAT_TOTAL_TIME_ENABLED | unix.PERF_FORMAT_TOTAL_TIME_RUNNING,
	}
	return unix.PerfEventOpen(&attributes, 0, -1, -1, unix.PERF_FLAG_FD_CLOEXEC)
}

func probeHardware() error {
	counter, err := hardwareEvents[0].open()
	if errors.Is(err, unix.EACCES) || errors.Is(err, unix.EPERM) {
		return errors.New("hardware counters are not allowed here (see the sysctl kernel.perf_event_paranoid, which must be 2 or less)")
	} else if err != nil {
		return fmt.Errorf("this machine has no hardware counters, as most virtual machines have not (%w)", err)
	}
	return unix.Close(counter)
}

// A reading is a count, and the nanoseconds for which its counter was wanted and was running.
type reading struct{ Count, Enabled, Running uint64 }

func read(counter int) (r reading) {
	var raw [24]byte
	unix.Read(counter, raw[:]) // one that did not open reads as never running
	binary.Decode(raw[:], binary.NativeEndian, &r)
	return r
}

// countInHardware returns the counts for one of ops. An event that the CPU lacks is NaN.
func (j Job) countInHardware(ctx context.Context, events [len(Events)]event, ops int) (counts Counts, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var counters [len(Events)]int
	for i, e := range events {
		counters[i], _ = e.open()
		defer unix.Close(counters[i])
	}
	process, err := j.start(ctx, j.Program, len(j.Workload.Grids))
	if err != nil {
		return counts, err
	}
	defer process.Close()
	var before [len(Events)]reading
	for i, counter := range counters {
		before[i] = read(counter)
	}
	_, err = j.do(process, seat.Order{Count: ops * len(j.Workload.Grids)})
	for i, counter := range counters {
		// A CPU with too few counters gives each event a share of the time.
		now := read(counter)
		if counts[i] = math.NaN(); now.Running > before[i].Running {
			counts[i] = float64(now.Count-before[i].Count) * float64(now.Enabled-before[i].Enabled) / float64(now.Running-before[i].Running) / float64(ops)
		}
	}
	return counts, err
}
