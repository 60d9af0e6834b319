//go:build !linux

package counts

import (
	"context"
	"errors"
)

var hardwareEvents struct{}

func probeHardware() error { return errors.New("hardware counters are read on Linux only") }

func (Job) countInHardware(context.Context, struct{}, int) (Counts, error) {
	return Counts{}, probeHardware()
}
