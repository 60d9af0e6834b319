package counts

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"unsafe"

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
	{unix.PERF_TYPE_HW_CACHE, unix.PERF_COUNT_HW_CACHE_L1D | readMisses},
	// The plain "cache misses" event is the first level's on Arm, and the second's on Zen.
	{unix.PERF_TYPE_HW_CACHE, unix.PERF_COUNT_HW_CACHE_LL | readMisses},
}

const readMisses = unix.PERF_COUNT_HW_CACHE_OP_READ<<8 | unix.PERF_COUNT_HW_CACHE_RESULT_MISS<<16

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
	}
	if err != nil {
		return fmt.Errorf("this machine has no hardware counters, as most virtual machines have not (%w)", err)
	}
	return unix.Close(counter)
}

// A reading is a count, and the nanoseconds for which its counter was wanted and was running.
type reading struct{ Count, Enabled, Running uint64 }

// value returns the count, or NaN if the counter was off for part of the time. That happens on a hybrid
// CPU, where it counts only on the performance cores, and the others' counts cannot be inferred from theirs.
func (r reading) value() float64 {
	if r.Running == 0 || 100*r.Running < 99*r.Enabled {
		return math.NaN()
	}
	return float64(r.Count)
}

// count returns the count in the programs that work runs. It is NaN for an event that the CPU lacks.
func (e event) count(work func() error) (float64, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	counter, err := e.open()
	if err != nil {
		return math.NaN(), nil
	}
	file := os.NewFile(uintptr(counter), "counter")
	defer file.Close()
	if err := work(); err != nil {
		return 0, err
	}
	var r reading
	binary.Read(file, binary.NativeEndian, &r) // a counter that cannot be read is never running
	return r.value(), nil
}
