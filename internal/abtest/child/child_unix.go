//go:build unix

package child

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// isolate gives the program a process group, by which its children can be found. The group has
// its own session: as a background group of ours, it would be stopped for good if it read the terminal.
func isolate(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { killChildren(cmd.Process); return cmd.Process.Kill() }
}

// killChildren ends what a Command has left running.
func killChildren(p *os.Process) { syscall.Kill(-p.Pid, syscall.SIGKILL) }

// PeakMemory returns the most resident bytes that the process had, or 0.
func PeakMemory(exit *os.ProcessState) int64 {
	usage, ok := exit.SysUsage().(*syscall.Rusage)
	if !ok {
		return 0
	}
	if runtime.GOOS == "darwin" {
		return int64(usage.Maxrss)
	}
	return int64(usage.Maxrss) << 10
}
