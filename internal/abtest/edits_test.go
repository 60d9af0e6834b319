// This file runs versus --bench and count --bench on real edits, by the real clock.
//
// Each file in testdata is a module that lacks only its go.mod. Its files are committed, and those under
// new/ are then copied over them. The lines "versus:" and "count:" list the right exit statuses, "options:"
// go to the command and "flags:" after --, and "tries:" says how often a command must be right in a row.

package abtest

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/testenv"
	"github.com/rogpeppe/go-internal/txtar"
)

// benchtimes are for the cases that need some number of ops, which a time would not ensure on a busy machine.
var benchtimes = map[string]string{
	"full-cache": "300000x", "rare-flush": "200000x", "rare-allocation": "200000x", "one-allocation": "50000x", "hash-seed": "100000x",
}

// shown is what the output of some cases must hold.
var shown = map[string]string{
	"full-cache/versus":      `(?m)^Put .* ordinary .* slower$`,
	"full-cache/count":       `Put +3 to 300000 +300000`,
	"ignores-n/versus":       `does not grow with b.N`,
	"ignores-n/count":        `does not grow with b.N`,
	"metrics-only/versus":    `p99-sec worse \(200 ns → 400 ns\)`,
	"changing-name/versus":   `its name changes from run to run`,
	"one-name-twice/versus":  `stands for more than one benchmark`,
	"ignored-data/versus":    `(?s)such as downloads.*Search .* is not judged: it ran on the new side, and was skipped on the old`,
	"ignored-data/count":     `Search .* is not judged`,
	"added-package/versus":   `--same-tests`,
	"loop-at-one-cpu/versus": `(?m)^Drain +2.* slower$`,
	"work-in-a-child/count":  `Tool cannot be counted: it starts another program`,
	"name-in-name/count":     `(?s)Route/users +instructions/op +\d{3} +\d{3} .*go test runs Route/users whenever`,
	"sibling-state/count":    `Store/Read .* depends on what they leave behind`,
}

func TestEveryEditGetsItsStatus(t *testing.T) {
	testenv.Long(t)
	bfslab := filepath.Join(t.TempDir(), "bfslab.exe")
	mustRun(t, ".", "go", "build", "-o", bfslab, "github.com/bfslab/bfslab/cmd/bfslab")
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		edit, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for command, needed := range map[string]string{"versus": "git", "count": "valgrind"} {
			if field(edit, command) == "" {
				continue
			}
			t.Run(name+"/"+command, func(t *testing.T) {
				if _, err := exec.LookPath(needed); err != nil {
					t.Skip(err)
				}
				dir := checkOut(t, edit)
				args := fmt.Sprintf("%s %s --bench . --old HEAD ./... -- -benchtime %s %s",
					command, field(edit, "options"), cmp.Or(benchtimes[name], "50ms"), field(edit, "flags"))
				tries, _ := strconv.Atoi(field(edit, "tries"))
				for range max(tries, 1) {
					cmd := exec.Command(bfslab, strings.Fields(args)...)
					cmd.Dir = dir
					cmd.Env = append(os.Environ(), "TMPDIR=/tmp") // a socket's path must fit
					output, _ := cmd.CombinedOutput()
					status := fmt.Sprint(cmd.ProcessState.ExitCode())
					want := strings.Fields(field(edit, command))
					if !slices.Contains(want, status) || !regexp.MustCompile(shown[name+"/"+command]).Match(output) {
						t.Fatalf("exit status %s, want %s, and %#q in\n%s", status, want, shown[name+"/"+command], output)
					}
				}
			})
		}
	}
}

// field returns the value on a line such as "flags: -short", or "".
func field(edit *txtar.Archive, key string) string {
	_, rest, _ := strings.Cut(string(edit.Comment), "\n"+key+": ")
	value, _, _ := strings.Cut(rest, "\n")
	return value
}

// checkOut returns a git checkout that has the edit uncommitted.
func checkOut(t *testing.T, edit *txtar.Archive) string {
	dir := t.TempDir()
	if err := txtar.Write(edit, dir); err != nil {
		t.Fatal(err)
	}
	mustRun(t, dir, "bash", "-ec", `printf 'module example.com/m\n\ngo 1.26\n' >go.mod
		git init -q; git add . ':!new'
		git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm first
		cp -R new/. .; rm -r new`)
	return dir
}

func mustRun(t *testing.T, dir, program string, args ...string) {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}
