package child

import (
	"syscall"
	"time"
)

// GroupCPUTime returns the CPU time so far of a Command, without that of its children, or 0.
func GroupCPUTime(pid int) time.Duration {
	process, err := syscall.OpenProcess(syscall.PROCESS_QUERY_INFORMATION, false, uint32(pid))
	if err != nil {
		return 0
	}
	defer syscall.CloseHandle(process)
	var created, exited, kernel, user syscall.Filetime
	if err := syscall.GetProcessTimes(process, &created, &exited, &kernel, &user); err != nil {
		return 0
	}
	return duration(kernel) + duration(user)
}

// OwnCPUTime returns this process's CPU time so far, on all its threads, or 0.
func OwnCPUTime() time.Duration { return GroupCPUTime(syscall.Getpid()) }

// duration reads a Filetime that holds a length of time, in steps of 100 ns.
func duration(t syscall.Filetime) time.Duration {
	return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100 * time.Nanosecond
}
