//go:build !linux

package counts

import "errors"

type event struct{}

var hardwareEvents [len(Events)]event

func probeHardware() error { return errors.New("hardware counters are read on Linux only") }

func (event) count(func() error) (float64, error) { return 0, probeHardware() }
