package answer

import (
	"errors"
	"fmt"
	"time"

	"github.com/bfslab/bfslab/grid"
)

// Timeout is how long Guarded waits: thousands of times what a test's grid needs.
var Timeout = 30 * time.Second

// ErrStuck says that a solver is still running, and so must not be used again.
var ErrStuck = errors.New("the solver did not return")

// Guarded is From for a solver that may panic or never return.
func Guarded(s Solver, g grid.Grid) (Answer, error) {
	var got Answer
	done := make(chan error, 1)
	go func() {
		err := errors.New("the solver ended its goroutine")
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v", cause)
			}
			done <- err
		}()
		got = From(s, g)
		err = nil
	}()
	select {
	case err := <-done:
		return got, err
	case <-time.After(Timeout):
		return Answer{}, fmt.Errorf("%w within %v", ErrStuck, Timeout)
	}
}
