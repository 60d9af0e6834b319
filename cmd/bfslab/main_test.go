package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/bfslab/bfslab/internal/reference/effort"
	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the golden files in the scripts")

func TestMain(m *testing.M) {
	if standIn, ok := standIns[filepath.Base(os.Args[0])]; ok {
		standIn()
		return
	}
	testscript.Main(m, map[string]func(){
		"bfslab": main,
	})
}

// In the scripts, "status N ARG..." runs bfslab and expects that exit status.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", UpdateScripts: *update, Condition: simulates, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		"stand-ins": useStandIns,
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
