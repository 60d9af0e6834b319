package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// cleanUpTime is how long an interrupted command may take to save and clean up.
const cleanUpTime = 900 * time.Millisecond

// interruptible returns command's exit status, or statusInterrupted soon after
// Ctrl-C, SIGTERM or SIGHUP. A solve cannot be stopped half-way, so the command
// is then left behind, unless it has called delayExit.
func (a *app) interruptible(command func(context.Context) int) int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // a closed pipe is then an error, and deferred calls run

	done := make(chan int, 1)
	go func() { done <- command(ctx) }()
	select {
	case status := <-done:
		return status
	case <-ctx.Done():
	}
	cleanedUp := make(chan struct{})
	go func() {
		a.exitMu.Lock()
		close(cleanedUp)
	}()
	select {
	case <-cleanedUp:
	case <-time.After(cleanUpTime):
	}
	return statusInterrupted
}

// delayExit makes an interrupted program wait, for up to cleanUpTime, until release is
// called. It is for work that has something to save or to stop. Calls may be nested.
func (a *app) delayExit() (release func()) {
	if a.holdsExitMu {
		return func() {}
	}
	a.exitMu.Lock()
	a.holdsExitMu = true
	return func() {
		a.holdsExitMu = false
		a.exitMu.Unlock()
	}
}
