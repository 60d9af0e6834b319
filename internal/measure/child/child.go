// Package child starts programs that can be stopped with all their children.
package child

import (
	"context"
	"os/exec"
	"time"
)

// Command is exec.CommandContext for a program that must leave nothing running
// when ctx ends.
func Command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = 200 * time.Millisecond // for output that a stray child holds open
	isolate(cmd)
	return cmd
}
