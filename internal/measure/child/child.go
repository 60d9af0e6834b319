// Package child starts programs that can be stopped with all their children.
package child

import (
	"context"
	"os/exec"
	"strings"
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

// A ToolError is what another program wrote as it failed.
type ToolError struct{ Output string }

func (e *ToolError) Error() string {
	const maxLines = 20
	lines := strings.Split(strings.TrimSpace(e.Output), "\n")
	return "\n  " + strings.Join(lines[:min(len(lines), maxLines)], "\n  ")
}
