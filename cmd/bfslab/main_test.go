package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/effort"
	"github.com/bfslab/bfslab/internal/reference/sample"
	measure "github.com/bfslab/bfslab/internal/workload"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"bfslab": main,
	})
}

// In the scripts, "status N ARG..." runs bfslab and expects that exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Condition: simulates, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			status, err := 0, ts.Exec("bfslab", args[1:]...)
			if exit, ok := errors.AsType[*exec.ExitError](err); ok {
				status = exit.ExitCode()
			} else {
				ts.Check(err)
			}
			if strconv.Itoa(status) != args[0] {
				ts.Fatalf("exit status %d, want %s", status, args[0])
			}
		},
	}})
}

// simulates is the scripts' one condition of their own: valgrind is there, and long tests are wanted.
func simulates(condition string) (bool, error) {
	if condition != "simulates" {
		return false, errors.New("unknown condition")
	}
	_, err := exec.LookPath("valgrind")
	return err == nil && effort.Full(), nil
}

func TestAWrongAnswerSavesItsGrid(t *testing.T) {
	t.Chdir(t.TempDir())
	var stderr bytes.Buffer
	g := sample.Make(grid.ProblemFire, 1, 2, []byte("JF"))
	status := (&app{stderr: &stderr}).status(keepGrid(&measure.WrongAnswer{Name: "mine", Case: 1, Grid: g, Got: answer.Escape(0, false), Want: answer.Right(g)}))
	words := strings.Fields(stderr.String())
	if saved, err := os.ReadFile(words[len(words)-1]); status != statusFinding || string(saved) != "1\n1 2\nJF\n" {
		t.Errorf("status %d, %s saved %q, %v", status, &stderr, saved, err)
	}
}
