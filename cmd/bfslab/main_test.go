package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/testenv"
	"github.com/rogpeppe/go-internal/testscript"
)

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
	params := testscript.Params{Dir: "testdata", UpdateScripts: *testenv.Update, Condition: holds, Setup: setUp}
	params.Cmds = map[string]func(*testscript.TestScript, bool, []string){
		"stand-ins": useStandIns,
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			status := 0
			err := ts.Exec("bfslab", args[1:]...)
			if exit, ok := errors.AsType[*exec.ExitError](err); ok {
				status = exit.ExitCode()
			} else {
				ts.Check(err)
			}
			if strconv.Itoa(status) != args[0] {
				ts.Fatalf("exit status %d, want %s", status, args[0])
			}
		},
	}
	testscript.Run(t, params)
}

// holds has the scripts' own conditions: long tests are wanted, and for simulates valgrind is there too.
func holds(condition string) (bool, error) {
	_, noValgrind := exec.LookPath("valgrind")
	value, known := map[string]bool{"long": testenv.Full(), "simulates": testenv.Full() && noValgrind == nil}[condition]
	if !known {
		return false, errors.New("unknown condition")
	}
	return value, nil
}

// setUp lets the go tool work in a script, which has no home folder.
func setUp(env *testscript.Env) error {
	env.Setenv("GORACE", "atexit_sleep_ms=0") // or each of hundreds of workers waits a second as it ends
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	env.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
	return err
}
