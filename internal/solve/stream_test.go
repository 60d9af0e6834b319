package solve

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"testing"

	"github.com/bfslab/bfslab/impls/ring"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

// sizes returns a job that prints each case's number and its start.
func sizes(input io.Reader) Job {
	return Job{
		Input:     input,
		Admit:     func(*Case) error { return nil },
		NewSolver: func() answer.Solver { return new(ring.Solver) },
		Print: func(text []byte, c Case, _ answer.Answer) []byte {
			return fmt.Appendln(text, c.Number, c.Grid.(interface{ Start() int }).Start())
		},
	}
}

// row is a case with its runner at start. It is shared between cores if it is long.
func row(start, length int) string {
	return fmt.Sprintf("1 %d\n%sJ%s\n", length, strings.Repeat(".", start), strings.Repeat(".", length-start-1))
}

func TestAnswersKeepTheirOrderUpToABadCase(t *testing.T) {
	var input, want, got strings.Builder
	for i := range 300 {
		input.WriteString(row(i, []int{leastShared, 400, 5 * leastShared}[i%3]))
		fmt.Fprintln(&want, i+1, i)
	}
	err := sizes(strings.NewReader(input.String() + "1 1\n?\n")).Run(&got)
	if got.String() != want.String() || err == nil || !strings.Contains(err.Error(), "case 301") {
		t.Errorf("wrong answers, or %v", err)
	}
}

func TestEachCaseIsAnsweredBeforeTheNextArrives(t *testing.T) {
	input, typing := io.Pipe()
	screen, output := io.Pipe()
	done := make(chan error)
	go func() { done <- sizes(input).Run(output) }()
	answers := bufio.NewReader(screen)
	for i, length := range []int{5, leastShared, 5, 5, leastShared, leastShared} {
		io.WriteString(typing, row(1, length))
		if got, _ := answers.ReadString('\n'); got != fmt.Sprintln(i+1, 1) {
			t.Fatalf("got %q", got)
		}
	}
	if typing.Close(); <-done != nil {
		t.Error("the run failed")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, syscall.ENOSPC }

func TestAFullDiskIsAnError(t *testing.T) {
	for _, length := range []int{5, leastShared} {
		if err := sizes(strings.NewReader(strings.Repeat(row(1, length), 20))).Run(fullDisk{}); !errors.Is(err, syscall.ENOSPC) {
			t.Errorf("got %v", err)
		}
	}
}
