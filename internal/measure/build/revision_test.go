package build

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/reference/effort"
	"github.com/bfslab/bfslab/internal/results/settings"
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
	for name, c := range map[string]struct{ script, env, revision, pkg, want string }{
		"relative replace": {script: plain},
		"absolute replace": {script: "replace $PWD/lib; commit; edit"},
		"through a link":   {script: "ln -s repo ../link; replace $PWD/../link/lib; commit; edit"},
		"under testdata":   {script: "mkdir testdata; mv app testdata; ln -s testdata/app app; replace $PWD/lib; commit; edit"},
		"out and in again": {script: plain, pkg: "../../repo/app"},
		"absolute link":    {script: "ln -s $PWD/lib link; replace ../link; commit; edit"},
		"outside":          {script: "edit; mv lib ..; replace ../../lib; commit", want: "Age/new Age/new"},
		"submodule":        {script: submodule},
		"lost submodule":   {script: submodule + "; cd lib; rm -rf .git; git init -q; commit", want: "submodule .* must have its old commit"},
		"vendor":           {script: "replace $PWD/lib; (cd app; go mod vendor); commit; edit; (cd app; go mod vendor)"},
		"unused vendor":    {script: "replace $PWD/lib; (cd app; go mod vendor); commit; edit", env: "GOFLAGS=-mod=mod"},
		"modfile":          {script: "commit; edit; cp app/go.mod ../my.mod; replace ../lib ../my.mod", env: "GOFLAGS=-modfile=$TOP/my.mod"},
		"GOWORK":           {script: "go work init $PWD/app $PWD/lib; commit; edit", env: "GOWORK=$TOP/repo/go.work"},
		"ignored go.work":  {script: "echo go.work >.gitignore; commit; edit; mkdir x; echo module x >x/go.mod; go work init app lib x"},
		"outer go.work":    {script: "commit; edit; cd ..; go work init repo/app repo/lib"},
		"GIT_DIR":          {script: plain, env: "GIT_DIR=$TOP/repo/.git"},
		"ldflags":          {script: plain, env: "GOFLAGS='-ldflags=all=-X lib.Age=set'", want: "Age/set Age/set"},
		"overlay": {
			script: plain + ` laid; mv lib/lib.go ..; edit; echo '{"Replace": {"../lib/lib.go": "../../lib.go"}}' >../o.json`,
			env:    "GOFLAGS=-overlay=$TOP/o.json", want: "Age/laid Age/laid",
		},
		"ignored file": {
			script: `echo data >.gitignore; touch app/data; printf 'package app\nimport _ "embed"\n//go:embed data\nvar data string' >app/app.go; ` + plain,
			want:   "none that git ignores, such as app/data",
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
				effort.Long(t)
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
		suite, err := tree.Suite(t.Context(), ".", []string{pkg}, 1)
		if err != nil {
			return err.Error()
		}
		if len(suite.Benchmarks) != 1 {
			return fmt.Sprint(suite)
		}
		names = append(names, suite.Benchmarks[0].Name)
		if _, err := tree.linkTests(t.Context(), "app", 2); err != nil {
			return err.Error()
		}
	}
	return strings.Join(names, " ")
}

func TestEqualLayoutsAreRefused(t *testing.T) {
	var tree Tree
	if first, second := tree.checkLayout("p", "tree.go"), tree.checkLayout("p", "tree.go"); first != nil || second == nil {
		t.Errorf("got %v, and then %v", first, second)
	}
}

func TestAWorkerHonoursVendorAndOverlay(t *testing.T) {
	effort.Long(t)
	s := module(t, escape("return 2, true"))
	if _, err := s.goTool().run(t.Context(), "mod", "vendor"); err != nil {
		t.Fatal(err)
	}
	if err := try(t, s, 1); !strings.Contains(fmt.Sprint(err), "import "+settings.Module+"/impls in a test") {
		t.Errorf("with a solver of the lab's: %v", err)
	}
	laid := filepath.Join(t.TempDir(), "solver.go")
	os.Rename(filepath.Join(s.Dir, "solver.go"), laid)
	write(s, escape("this does not compile"))
	path, _ := overlay{map[string]string{"solver.go": laid}}.write(t.TempDir())
	s = &Tree{Dir: s.Dir, Scratch: s.Scratch, Env: []string{"GOFLAGS=-overlay=" + path}}
	s.addSolver(t.Context(), "./", "")
	if _, err := s.Worker(t.Context(), 0); err != nil {
		t.Error(err)
	}
}

func TestASolversNameMeansOneFolderOnBothSides(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	cmd := exec.Command("bash", "-c", checkoutTools+`cd app; mkdir mine renamed
		echo 'package mine; type Solver struct{}' >mine/s.go; echo 'package before; type Solver struct{}' >renamed/s.go
		commit; cp -R mine copy; echo 'package after; type Solver struct{}' >renamed/s.go`)
	cmd.Dir = t.TempDir()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	t.Chdir(filepath.Join(cmd.Dir, "repo", "app"))
	sides, err := NewSides(t.Context(), t.TempDir(), "HEAD", [2][]string{}, []string{"./copy", "./mine", "./renamed", "mine/"})
	if err != nil {
		t.Fatal(err)
	}
	for side, want := range []string{"mine_2=app/mine after=app/renamed ", "mine=app/copy mine_2=app/mine after=app/renamed "} {
		got := ""
		for _, user := range sides[side].userPackages {
			got += user.Name + "=" + user.ImportPath + " "
		}
		if got != want {
			t.Errorf("%s has %q, want %q", sides[side].Name, got, want)
		}
	}
}

func TestWhatIsData(t *testing.T) {
	r := revision{top: t.TempDir(), copy: t.TempDir()}
	for name, want := range map[string]bool{"spec.md": true, "input.txt": true, "README.md": false, "a.go": false, "go.mod": false} {
		os.WriteFile(filepath.Join(r.top, name), nil, 0o666)
		if r.isChangedData(name) != want {
			t.Errorf("%s is data: %v", name, !want)
		}
	}
}
