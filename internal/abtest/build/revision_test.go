package build

import (
	"cmp"
	"debug/macho"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/testenv"
)

// checkoutTools makes checkouts. The module app has a benchmark that is named after
// the age of the module lib. That is "old" in the commit, and edit makes it "new".
const checkoutTools = `set -e
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com
commit() { git add -A . && git -c commit.gpgsign=false commit -qm "${1:-first}"; }
edit() { echo "package lib; var Age = \"${1:-new}\"" >lib/lib.go; }
replace() { printf 'require lib v0.0.0\nreplace lib => %s\n' "$1" >>"${2:-app/go.mod}"; }
git init -q -b main repo && cd repo && mkdir app lib && edit old
for name in app lib; do printf 'module %s\ngo 1.26\n' $name >$name/go.mod; done
echo 'package app; import ("lib"; "testing")
func BenchmarkAge(b *testing.B) { b.Run(lib.Age, func(b *testing.B) { b.ReportMetric(1, "ns/op") }) }' >app/app_test.go
`

func listing(dir string) (text string) {
	filepath.Walk(dir, func(path string, info fs.FileInfo, _ error) error {
		text += fmt.Sprintln(path, info.ModTime())
		return nil
	})
	return text
}

func TestTheOldSideIsTheOldCode(t *testing.T) {
	const plain = "replace ../lib; commit; edit"
	const submodule = "replace ../lib; (cd lib; git init -q; commit); commit 2>/dev/null; edit"
	const added = "replace ../lib; mv lib ..; (cd ../lib; git init -q; commit); git -c protocol.file.allow=always submodule -q add $PWD/../lib; commit"
	for name, c := range map[string]struct{ script, env, revision, pkg, want string }{
		"relative replace":  {script: plain},
		"absolute replace":  {script: "replace $PWD/lib; commit; edit"},
		"through a link":    {script: "ln -s repo ../link; replace $PWD/../link/lib; commit; edit"},
		"under testdata":    {script: "mkdir testdata; mv app testdata; ln -s testdata/app app; replace $PWD/lib; commit; edit"},
		"out and in again":  {script: plain, pkg: "../../repo/app"},
		"absolute link":     {script: "ln -s $PWD/lib link; replace ../link; commit; edit"},
		"outside":           {script: "edit; mv lib ..; replace ../../lib; commit", want: "Age/new Age/new"},
		"submodule":         {script: submodule},
		"moved submodule":   {script: added + "; git mv lib moved; replace ../moved; sed -i.old '/=> ..\\/lib/d' app/go.mod; echo 'package lib; var Age = \"new\"' >moved/lib.go"},
		"removed submodule": {script: added + "; git rm -q lib; mkdir lib; cp ../lib/go.mod lib; edit"},
		"lost submodule":    {script: submodule + "; cd lib; rm -rf .git; git init -q; commit", want: "submodule .* must have its old commit"},
		"vendor":            {script: "replace $PWD/lib; (cd app; go mod vendor); commit; edit; (cd app; go mod vendor)"},
		"unused vendor":     {script: "replace $PWD/lib; (cd app; go mod vendor); commit; edit", env: "GOFLAGS=-mod=mod"},
		"modfile":           {script: "commit; edit; cp app/go.mod ../my.mod; replace ../lib ../my.mod", env: "GOFLAGS=-modfile=$TOP/my.mod"},
		"GOWORK":            {script: "go work init $PWD/app $PWD/lib; commit; edit", env: "GOWORK=$TOP/repo/go.work"},
		"ignored go.work":   {script: "echo go.work >.gitignore; commit; edit; mkdir x; echo module x >x/go.mod; go work init app lib x"},
		"outer go.work":     {script: "commit; edit; cd ..; go work init repo/app repo/lib"},
		"GIT_DIR":           {script: plain, env: "GIT_DIR=$TOP/repo/.git"},
		"ldflags":           {script: plain, env: "GOFLAGS='-ldflags=all=-X lib.Age=set'", want: "Age/set Age/set"},
		"overlay": {
			script: plain + ` laid; mv lib/lib.go ..; edit; echo '{"Replace": {"../lib/lib.go": "../../lib.go"}}' >../o.json`,
			env:    "GOFLAGS=-overlay=$TOP/o.json", want: "Age/laid Age/laid",
		},
		"ignored file": {
			script: `echo data >.gitignore; touch app/data; printf 'package app\nimport _ "embed"\n//go:embed data\nvar data string' >app/app.go; ` + plain,
			want:   "lacks files that git ignores, such as app/data",
		},
		"message":    {script: plain + "; commit second", revision: ":/first"},
		"merge base": {script: plain + " main; git branch mine; commit; git checkout -q mine; edit; commit", revision: "main..."},
		"shallow": {
			script:   plain + "; commit; cd ..; mv repo full; git clone -q --depth 1 file://$PWD/full repo",
			revision: "HEAD~1", want: "shallow clone; git fetch --unshallow",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if name != "absolute replace" {
				testenv.Long(t)
			}
			if _, err := exec.LookPath("git"); err != nil {
				t.Skip(err)
			}
			top := t.TempDir()
			setUp := exec.Command("bash", "-c", checkoutTools+c.script)
			setUp.Dir = top
			if output, err := setUp.CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, output)
			}
			if key, value, ok := strings.Cut(c.env, "="); ok {
				t.Setenv(key, strings.ReplaceAll(value, "$TOP", top))
			}
			before := listing(top)
			got := ages(t, &Tree{Dir: filepath.Join(top, "repo", "app"), Scratch: t.TempDir()}, cmp.Or(c.revision, "HEAD"), cmp.Or(c.pkg, "."))
			if !regexp.MustCompile(cmp.Or(c.want, "^Age/old Age/new$")).MatchString(got) || listing(top) != before {
				t.Errorf("got %s; the checkout is as it was: %v", got, listing(top) == before)
			}
		})
	}
}

// ages returns the old side's benchmark and the new side's, or an error's text.
func ages(t *testing.T, working *Tree, revision, pkg string) string {
	old, err := working.AtRevision(t.Context(), revision, nil)
	if err != nil {
		return err.Error()
	}
	var names []string
	for _, tree := range []*Tree{old, working} {
		binaries, err := tree.TestBinaries(t.Context(), BenchCommand{Pattern: ".", Packages: []string{pkg}, Flags: []string{"-benchtime=1x", "-cpu=1"}}, 1)
		if err != nil || len(binaries) != 1 {
			return fmt.Sprint(binaries, err)
		}
		benchmarks, err := binaries[0].Run(t.Context(), binaries[0].Command[0])
		if len(benchmarks) != 1 {
			return fmt.Sprint(benchmarks, err)
		}
		names = append(names, benchmarks[0].Name)
		if _, err := tree.linkTests(t.Context(), "app", 2); err != nil {
			return err.Error()
		}
	}
	return strings.Join(names, " ")
}

func TestEqualLayoutsAreRefused(t *testing.T) {
	var tree Tree
	first := tree.checkLayout("p", "tree.go")
	second := tree.checkLayout("p", "tree.go")
	if first != nil || second == nil {
		t.Errorf("got %v, and then %v", first, second)
	}
}

// sidesOf runs a script after checkoutTools, and returns HEAD and the working tree, in the module app.
func sidesOf(t *testing.T, script string) Sides {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	cmd := exec.Command("bash", "-c", checkoutTools+script)
	cmd.Dir = t.TempDir()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Chdir(filepath.Join(cmd.Dir, "repo", "app"))
	sides, err := NewSides(t.Context(), Options{Revision: "HEAD", Scratch: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return sides
}

func TestLineEndsDifferOnlyWhereGitSeesAnEdit(t *testing.T) {
	const (
		lf   = `printf 'a\n' >app/data; `
		crlf = `printf 'a\r\n' >app/data; `
	)
	for script, want := range map[string]string{
		"git config core.autocrlf true; " + lf + "commit":                    "a\n",
		"git config core.autocrlf true; " + crlf + "commit":                  "a\r\n",
		"git config core.autocrlf input; " + crlf + "commit":                 "a\r\n",
		"echo 'data text eol=crlf' >.gitattributes; " + lf + "commit":        "a\n",
		"git config core.autocrlf true; " + lf + "commit; echo b >>app/data": "a\n",
		"git config core.autocrlf false; " + lf + "commit; " + crlf:          "a\n",
		"git config core.autocrlf false; " + crlf + "commit; " + lf:          "a\r\n",
	} {
		if got, err := os.ReadFile(filepath.Join(sidesOf(t, script).Old.Dir, "data")); string(got) != want {
			t.Errorf("%s: the old side has %q, %v", script, got, err)
		}
	}
}

func TestOnlyTestsThatCanReadNothingAreTheSame(t *testing.T) {
	testenv.Long(t)
	importing := func(path string) string {
		return `echo 'package lib; import _ "` + path + `"' >lib/more.go; commit; touch notes.md`
	}
	for script, want := range map[string]bool{
		importing("math/rand/v2"): true, importing("time"): true, "commit; edit": false,
		importing("os"): false, importing("os/exec"): false, importing("path/filepath"): false, importing("go/parser"): false,
	} {
		if got, err := sidesOf(t, "replace ../lib; "+script).RunAlike(t.Context(), "app"); got != want || err != nil {
			t.Errorf("%s: got %v, %v", script, got, err)
		}
	}
}

// macOS refuses to start a program that has no LC_UUID.
func TestAProgramForMacOSHasAUUID(t *testing.T) {
	testenv.Long(t)
	tree := sidesOf(t, "replace ../lib; commit").New
	tree.Env = []string{"GOOS=darwin", "GOARCH=arm64"}
	program, err := tree.linkTests(t.Context(), "app", 1)
	if err != nil {
		t.Fatal(err)
	}
	file, err := macho.Open(program)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	const uuidCommand = 0x1b
	if !slices.ContainsFunc(file.Loads, func(load macho.Load) bool { return file.ByteOrder.Uint32(load.Raw()) == uuidCommand }) {
		t.Error("there is no LC_UUID")
	}
}
