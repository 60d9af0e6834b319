//go:build !unix && !windows

package child

import "time"

// GroupCPUTime is not known here.
func GroupCPUTime(int) time.Duration { return 0 }

// OwnCPUTime is not known here.
func OwnCPUTime() time.Duration { return 0 }
