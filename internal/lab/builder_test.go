package lab

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/abtest/build"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lab/client"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/lab/workload"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/testenv"
)

// module makes a user's module in a git checkout, beside a link to the lab.
func module(t *testing.T, solver string) *build.Tree {
	dir := t.TempDir()
	lab, _ := filepath.Abs("../..")
	if err := os.Symlink(lab, filepath.Join(dir, "lab")); err != nil {
		t.Skip(err)
	}
	s := &build.Tree{Name: "the tree", Dir: filepath.Join(dir, "mine"), Scratch: t.TempDir()}
	os.CopyFS(s.Dir, os.DirFS(filepath.Join(lab, "examples", "ownsolver")))
	runIn(t, s.Dir, "go mod edit -replace="+settings.Module+"=../lab")
	for _, other := range []string{"solver_test.go", "server.go", "server_test.go", "loadtest", "answers"} { // only the solver is left
		os.RemoveAll(filepath.Join(s.Dir, other))
	}
	write(s, solver)
	return s
}

// runIn runs some commands, and skips the test if a program is missing.
func runIn(t *testing.T, dir string, commands ...string) {
	for _, command := range commands {
		words := strings.Fields(command)
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir = dir
		output, err := cmd.CombinedOutput()
		if errors.Is(err, exec.ErrNotFound) {
			t.Skip(err)
		}
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
	}
}

func commitAll(t *testing.T, dir string) {
	runIn(t, dir, "git init -q", "git add .", "git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm first")
}

// listing has every file's time of change.
func listing(dir string) (text string) {
	filepath.Walk(dir, func(path string, info fs.FileInfo, _ error) error {
		text += fmt.Sprintln(path, info.ModTime())
		return nil
	})
	return text
}

func write(s *build.Tree, solver string) {
	os.WriteFile(filepath.Join(s.Dir, "solver.go"), []byte("package ring\nimport \""+settings.Module+"/grid\"\nimport (\"bufio\"; \"os\"; \"time\")\nvar _ grid.Fire\nvar input, _ = bufio.NewReader(os.Stdin), time.Now\n"+solver), 0o666)
}

func escape(body string) string {
	return "type Solver struct{}\nfunc (Solver) Escape(g *grid.Fire) (int, bool) { " + body + " }"
}

// try runs the module's solver some times on a grid whose answer is 1.
func try(t *testing.T, s *build.Tree, times int) error {
	specs, _ := workload.FromFile("one", []grid.Grid{sample.Make(grid.ProblemFire, 1, 1, []byte("J"))}, workload.Problems, 1)
	w, _ := specs[0].Load(t.Context())
	b := &builder{tree: s}
	for _, impl := range []string{"./", "ring"} {
		if _, err := b.addSolver(t.Context(), impl, ""); err != nil {
			return err
		}
	}
	program, err := b.program(t.Context(), 1)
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
	commitAll(t, s.Dir)
	write(s, escape("return 2, true"))
	before := listing(s.Dir)
	old, err := s.AtRevision(t.Context(), "HEAD", nil)
	if err != nil {
		t.Fatal(err)
	}
	if err := try(t, old, 2); err != nil {
		t.Errorf("HEAD: %v", err)
	}
	if try(t, s, 2) == nil {
		t.Error("the edit's wrong answer passed")
	}
	if listing(s.Dir) != before {
		t.Error("the checkout has changed")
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
		program, err := (&builder{tree: s}).program(t.Context(), 1+i)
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

func TestAWorkerHonoursVendorAndOverlay(t *testing.T) {
	testenv.Long(t)
	s := module(t, escape("return 2, true"))
	runIn(t, s.Dir, "go mod vendor")
	if err := try(t, s, 1); !strings.Contains(fmt.Sprint(err), "import "+settings.Module+"/impls in a test") {
		t.Errorf("with a solver of the lab's: %v", err)
	}
	laid := filepath.Join(t.TempDir(), "solver.go")
	os.Rename(filepath.Join(s.Dir, "solver.go"), laid)
	write(s, escape("this does not compile"))
	overlay := filepath.Join(t.TempDir(), "overlay.json")
	os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {"solver.go": %q}}`, laid), 0o666)
	b := &builder{tree: &build.Tree{Dir: s.Dir, Scratch: s.Scratch, Env: []string{"GOFLAGS=-overlay=" + overlay}}}
	if _, err := b.addSolver(t.Context(), "./", ""); err != nil {
		t.Fatal(err)
	}
	if _, err := b.program(t.Context(), build.DefaultLayout); err != nil {
		t.Error(err)
	}
}

func TestASolversNameMeansOneFolderOnBothSides(t *testing.T) {
	t.Chdir(t.TempDir())
	addPackage := func(dir, name string) {
		os.Mkdir(dir, 0o777)
		os.WriteFile(filepath.Join(dir, "s.go"), []byte("package "+name+"; type Solver struct{}"), 0o666)
	}
	runIn(t, ".", "go mod init app")
	addPackage("twin", "twin")
	addPackage("renamed", "before")
	commitAll(t, ".")
	addPackage("copy", "twin")
	addPackage("renamed", "after")
	sides, err := build.NewSides(t.Context(), build.Options{Revision: "HEAD", Scratch: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	builders, err := newBuilders(t.Context(), sides, []string{"./copy", "./twin", "./renamed", "twin/"})
	if err != nil {
		t.Fatal(err)
	}
	for b, want := range map[*builder]string{
		builders.Old: "twin_2=app/twin after=app/renamed ",
		builders.New: "twin=app/copy twin_2=app/twin after=app/renamed ",
	} {
		got := ""
		for _, user := range b.users {
			got += user.Name + "=" + user.ImportPath + " "
		}
		if got != want {
			t.Errorf("%s has %q, want %q", b.tree.Name, got, want)
		}
	}
}
