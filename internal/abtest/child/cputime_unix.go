//go:build unix

package child

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// GroupCPUTime returns the CPU time so far of a Command and all its children, or 0.
func GroupCPUTime(pid int) time.Duration {
	if runtime.GOOS == "linux" {
		return groupTimeInProc(pid)
	}
	listing, _ := exec.Command("ps", "-A", "-o", "pgid=", "-o", "time=").Output() // without ps, the time is 0
	return groupTimeIn(string(listing), pid)
}

func groupTimeInProc(pid int) (total time.Duration) {
	const groupField = 2
	const tick = 10 * time.Millisecond
	paths, _ := filepath.Glob("/proc/[0-9]*/stat")
	for _, path := range paths {
		if fields, _ := stat(path); fields[groupField] == int64(pid) {
			for _, ticks := range fields[firstTimeField:] {
				total += time.Duration(ticks) * tick
			}
		}
	}
	return total
}

// groupTimeIn adds up a group's lines in the output of ps. Each has a group and a time, such as 1:02.50 or 00:01:02.
func groupTimeIn(listing string, group int) (total time.Duration) {
	for line := range strings.Lines(listing) {
		fields := strings.Fields(line)
		if len(fields) != 2 || fields[0] != strconv.Itoa(group) {
			continue
		}
		seconds := 0.0
		for part := range strings.SplitSeq(fields[1], ":") {
			value, _ := strconv.ParseFloat(part, 64)
			seconds = 60*seconds + value
		}
		total += time.Duration(seconds * float64(time.Second))
	}
	return total
}

// OwnCPUTime returns this process's CPU time so far, on all its threads, or 0.
func OwnCPUTime() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		return 0
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
