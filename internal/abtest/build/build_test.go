package build

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/testenv"
)

// module makes a user's module in a git checkout, beside a link to the lab.
func module(t *testing.T, solver string) *Tree {
	dir := t.TempDir()
	lab, _ := filepath.Abs("../../..")
	if err := os.Symlink(lab, filepath.Join(dir, "lab")); err != nil {
		t.Skip(err)
	}
	s := &Tree{Name: "the tree", Dir: filepath.Join(dir, "mine"), Scratch: t.TempDir()}
	os.CopyFS(s.Dir, os.DirFS(filepath.Join(lab, "examples", "ownsolver")))
	if _, err := s.goTool().run(t.Context(), "mod", "edit", "-replace="+settings.Module+"=../lab"); err != nil {
		t.Fatal(err)
	}
	for _, other := range []string{"solver_test.go", "server.go", "server_test.go", "loadtest", "answers"} { // only the solver is left
		os.RemoveAll(filepath.Join(s.Dir, other))
	}
	write(s, solver)
	return s
}

func write(s *Tree, solver string) {
	os.WriteFile(filepath.Join(s.Dir, "solver.go"), []byte("package ring\nimport \""+settings.Module+"/grid\"\nimport (\"bufio\"; \"os\"; \"time\")\nvar _ grid.Fire\nvar input, _ = bufio.NewReader(os.Stdin), time.Now\n"+solver), 0o666)
}

func escape(body string) string {
	return "type Solver struct{}\nfunc (Solver) Escape(g *grid.Fire) (int, bool) { " + body + " }"
}

// try runs the module's solver some times on a grid whose answer is 1.
func try(t *testing.T, s *Tree, times int) error {
	specs, _ := workload.FromFile("one", []grid.Grid{sample.Make(grid.ProblemFire, 1, 1, []byte("J"))}, workload.Problems, 1)
	w, _ := specs[0].Load(t.Context())
	if err := (Sides{New: s}).addSolvers(t.Context(), []string{"./", "ring"}); err != nil {
		return err
	}
	program, err := s.Worker(t.Context(), 1)
	if err != nil {
		return err
	}
	if fire := program.Solvers(grid.ProblemFire); !slices.Equal(fire, []string{"ring_2", "ring"}) || program.Solvers(grid.ProblemDoors) != nil {
		return fmt.Errorf("it offers %v for Fire, or something for Doors", fire)
	}
	process, err := program.Start(t.Context(), w)
	if err != nil {
		return err
	}
	defer process.Close()
	_, err = process.Do(worker.Request{Solver: "ring_2", Count: times})
	return err
}

func TestWhatGoesWrongIsNamed(t *testing.T) {
	testenv.Long(t)
	defer func(was time.Duration) { client.Timeout = was }(client.Timeout)
	for _, c := range [][2]string{
		{escape(`println("hello"); return 1, true`), "<nil>"},
		{escape("return 1"), "the tree does not build: .*not enough return values"},
		{"type Other struct{}", "has no type Solver"},
		{"type Solver struct{}", "has neither Escape"},
		{escape("return 2, true"), "impl=ring_2: wrong answer on case 1: got 2, want 1"},
		{escape("return -1, true"), "got -1, want 1"},
		{escape("return int(g.Fires()[0]), true"), "the tree crashed in .*impl=ring_2.*index out of range"},
		{escape("g.Cells()[0] = 'F'; return 1, true"), "impl=ring_2: the solver wrote to the grid"},
		{"var seen = map[*grid.Fire]bool{}\n" + escape("if !seen[g] { time.Sleep(50 * time.Millisecond) }; seen[g] = true; return 1, true"), "remembers answers"},
		{escape("input.ReadByte(); return 1, true"), "<nil>"},
		{escape("for {}"), "the tree gave no answer .*impl=ring_2: the solver is stuck, or too slow"},
		{"func init() { input.ReadByte() }\n" + escape("return 1, true"), "no answer .* init read standard input"},
	} {
		if strings.Contains(c[1], "no answer") {
			client.Timeout = 2 * time.Second
		}
		if err := try(t, module(t, c[0]), 2); !regexp.MustCompile("(?s)" + c[1]).MatchString(fmt.Sprint(err)) {
			t.Errorf("%s: got %v, want %s", c[0], err, c[1])
		}
	}
}

func TestASlowSolverIsWaitedFor(t *testing.T) {
	testenv.Long(t)
	defer func(was time.Duration) { client.Timeout = was }(client.Timeout)
	client.Timeout = 2 * time.Second
	if err := try(t, module(t, escape("time.Sleep(50 * time.Millisecond); return 1, true")), 50); err != nil {
		t.Error(err)
	}
}

func TestARevisionIsBuiltWithoutTouchingTheCheckout(t *testing.T) {
	s := module(t, escape("return 1, true"))
	for _, args := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm first"} {
		if _, err := (tool{name: "git", dir: s.Dir}).run(t.Context(), strings.Fields(args)...); errors.Is(err, exec.ErrNotFound) {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
	}
	write(s, escape("return 2, true"))
	before := listing(s.Dir)
	old, err := s.AtRevision(t.Context(), "HEAD", nil)
	if err != nil {
		t.Fatal(err)
	} else if committed, edited := try(t, old, 2), try(t, s, 2); committed != nil || edited == nil || listing(s.Dir) != before {
		t.Errorf("HEAD: %v; the edit: %v; the checkout is as it was: %v", committed, edited, listing(s.Dir) == before)
	}
	if _, err := s.AtRevision(t.Context(), "--help", nil); err == nil || !strings.Contains(err.Error(), "not a git revision") {
		t.Errorf("got %v", err)
	}
}

func TestLayoutsDifferAndSettingsApply(t *testing.T) {
	s := module(t, "")
	s.Env = []string{"GOFLAGS=-tags=purego", "GOGC=400"}
	var files [2][]byte
	for i := range files {
		program, err := s.Worker(t.Context(), 1+i)
		if err != nil {
			t.Fatal(err)
		}
		files[i], _ = os.ReadFile(program.Command[0])
	}
	if s.Settings["tags"] != "purego" || s.Settings["gogc"] != "400" {
		t.Errorf("got %v", s.Settings)
	}
	if middle := len(files[0]) / 5; bytes.Equal(files[0][middle:][:4096], files[1][middle:][:4096]) {
		t.Error("the code lies in the same place")
	}
}
