package project

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/testenv"
)

const (
	root   = "../.."
	module = "github.com/bfslab/bfslab/"
)

var bfslab string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "bfslab")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	if bfslab = filepath.Join(dir, "bfslab"); runtime.GOOS == "windows" {
		bfslab += ".exe"
	}
	if output, err := exec.Command("go", "build", "-o", bfslab, module+"cmd/bfslab").CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s%s", program, args, err, output, &stderr)
	}
	return string(output)
}

type goPackage struct {
	path  string // within the module
	files []string
}

func packages(t *testing.T) (all []goPackage) {
	for line := range strings.Lines(run(t, root, "go", "list", "-f", `{{.ImportPath}}|{{join .GoFiles " "}}`, "./...")) {
		parts := strings.Split(strings.TrimPrefix(line, module), "|")
		all = append(all, goPackage{parts[0], strings.Fields(parts[1])})
	}
	return all
}

// Go's internal rule keeps the kernels and the command's packages to their
// owners. These are the borders that it cannot draw.
func TestWhatPackagesMayStandOn(t *testing.T) {
	const cpu = `golang.org/x/sys/cpu|internal/cpu|grid(/internal/scan)?`
	const reference = cpu + `|gen|grid/.*|internal/reference/.*|internal/lists|golang.org/x/text/.*`
	for packages, allowed := range map[string]string{
		"./grid ./impls":     cpu + `|impls.*`,
		"./gen ./grid/route": cpu + `|gen|grid/route|internal/reference/spread`,
		"./grid/gridio":      cpu + `|grid/gridio|golang.org/x/text/.*`,
		"./impls/impltest":   reference + `|impls/impltest`,
		"./bench":            reference + `|impls.*|bench|internal/lab/(gobench|worker|client|workload)|internal/abtest/child|internal/benchfile/settings`,
	} {
		for path := range strings.FieldsSeq(run(t, root, "go", append([]string{"list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}"}, strings.Fields(packages)...)...)) {
			if !regexp.MustCompile(`^(` + allowed + `)$`).MatchString(strings.TrimPrefix(path, module)) {
				t.Errorf("%s stands on %s", packages, path)
			}
		}
	}
}

// The tool that compares Go benchmarks is no part of the lab: the lab uses it, and never the other way round.
func TestTheToolKnowsNothingOfGrids(t *testing.T) {
	imported := run(t, root, "go", "list", "-deps", "-test", "-f", "{{.ImportPath}}", "./internal/benchfile/...", "./internal/abtest/...")
	for line := range strings.Lines(imported) {
		path, isOurs := strings.CutPrefix(strings.TrimSpace(line), module)
		if top, _, _ := strings.Cut(path, "/"); isOurs && top != "internal" {
			t.Errorf("benchfile or abtest stands on %s", path)
		}
	}
}

func TestAnOutsideModule(t *testing.T) {
	output := run(t, filepath.Join(root, "examples", "ownsolver"), "go", "test", "-run", "^$", "-bench", "Fire/maze/size=19$", "-benchtime", "1x")
	for _, want := range []string{"BenchmarkFire/family=maze/size=19/impl=mine", "impl=singlepass", "ns/cell"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in\n%s", want, output)
		}
	}
}

func TestTheAnswersToTheExercises(t *testing.T) {
	testenv.Long(t)
	run(t, filepath.Join(root, "examples", "ownsolver"), "go", "test", "./answers")
}

func TestAnOutsideSolverIsAFullCitizen(t *testing.T) {
	testenv.Long(t)
	dir := filepath.Join(root, "examples", "ownsolver")
	out := t.TempDir()
	for command, want := range map[string]string{
		"bench --rounds 1":                `(?s)\AFire/.*singlepass.*ownsolver .*×[^/]*\z`,
		"count":                           `ownsolver +[1-9][\d,]* +[\d.]+ [kM]B`,
		"profile --mode mem --out " + out: `ownsolver...Solver..Escape`,
	} {
		if got := run(t, dir, bfslab, append(strings.Fields(command), "--impl", "singlepass,./", "--family", "maze", "--size", "9")...); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s: want %s in\n%s", command, want, got)
		}
	}
}

func TestVersusFromEndToEnd(t *testing.T) {
	testenv.Long(t)
	out := t.TempDir()
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	var outcome struct{ Benchmarks []struct{ Layouts int } }
	output := run(t, root, bfslab, "versus", "--problem", "fire", "--impl", "auto", "--size", "19", "--old-env", "GOFLAGS=-tags=purego", "--threshold", "1000", "--json", "--out", out)
	if err := json.Unmarshal([]byte(output), &outcome); err != nil || len(outcome.Benchmarks) != 1 {
		t.Fatalf("%s, %v", output, err)
	}
	old, _ := os.ReadFile(filepath.Join(out, "old.txt"))
	if left, _ := os.ReadDir(scratch); len(left) > 0 || !bytes.Contains(old, []byte(" tags=purego")) || bytes.Count(old, []byte("ns/op")) != outcome.Benchmarks[0].Layouts {
		t.Errorf("left behind %v, and wrote\n%s", left, old)
	}
}

func TestEverySolverHasItsTestAndBenchmark(t *testing.T) {
	for _, info := range impls.List() {
		text, _ := os.ReadFile(filepath.Join(root, "impls", info.Name, "solver_test.go"))
		want := fmt.Sprintf(`(?is)impltest.Quick\(new\(%s.Solver.*func Benchmark%[1]s\(.*"%[1]s"`, info.Name)
		if isPromised(t, info.Name) && !regexp.MustCompile(want).Match(text) {
			t.Errorf("impls/%s/solver_test.go must check it with impltest.Quick, and run it with gobench.Rung", info.Name)
		}
	}
	output := run(t, filepath.Join(root, "impls", "bitboard"), "go", "test", "-run", "^$", "-bench", ".", "-benchtime", "1x")
	if got := regexp.MustCompile(`BenchmarkBitboard/problem=(fire|doors)/.*impl=(singlepass|bitboard)`).FindAllString(output, -1); len(got) != 4 {
		t.Error(output)
	}
}
