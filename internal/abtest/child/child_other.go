//go:build !unix

package child

import (
	"os"
	"os/exec"
	"strconv"
)

// isolate has a program that must be stopped take its children with it.
func isolate(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
		return cmd.Process.Kill()
	}
}

// killChildren cannot find the children of a program that has ended.
func killChildren(*os.Process) {}

// PeakMemory is not known here.
func PeakMemory(*os.ProcessState) int64 { return 0 }
