//go:build unix

package child

import (
	"io"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// A lateWriter is slow to take its first bytes, as on a busy machine.
type lateWriter struct{ text []byte }

func (w *lateWriter) Write(p []byte) (int, error) {
	if len(w.text) == 0 {
		time.Sleep(time.Second)
	}
	w.text = append(w.text, p...)
	return len(p), nil
}

func TestOutputThatIsReadLateIsWhole(t *testing.T) {
	var output lateWriter
	cmd := Command(t.Context(), "sh", "-c", "echo first; sleep 0.1; echo last >&2")
	cmd.Stdout = &output
	cmd.Stderr = &output
	err := cmd.Run()
	if err != nil || string(output.text) != "first\nlast\n" {
		t.Errorf("got %q and the error %v", output.text, err)
	}
}

func TestAChildLeftBehindIsStoppedAndIsNoError(t *testing.T) {
	var output strings.Builder
	cmd := Command(t.Context(), "sh", "-c", "(sleep 3; echo child) & echo parent")
	cmd.Stdout = &output
	err := cmd.Run()
	if err != nil || output.String() != "parent\n" {
		t.Errorf("got %q and the error %v", output.String(), err)
	}
}

// A lateReader is slow to start on its pipe. It takes the place of io.Copy's loop.
type lateReader struct {
	io.Writer
	done atomic.Bool
}

func (w *lateReader) ReadFrom(io.Reader) (int64, error) {
	time.Sleep(50 * time.Millisecond)
	w.done.Store(true)
	return 0, nil
}

func TestAProgramThatCannotStartLeavesItsWritersAlone(t *testing.T) {
	var output lateReader
	cmd := Command(t.Context(), "no-such-program")
	cmd.Stdout = &output
	err := cmd.Run()
	if err == nil || !output.done.Load() {
		t.Errorf("got the error %v; the copying had ended: %v", err, output.done.Load())
	}
}

func TestCPUTimeIsReadFromPs(t *testing.T) {
	const listing = "    1   12:00.00\n  412    1:02.50\n  412 01:00:01\n 4120    0:09.00\n"
	if got := groupTimeIn(listing, 412); got != time.Hour+63500*time.Millisecond {
		t.Errorf("got %v", got)
	}
}
