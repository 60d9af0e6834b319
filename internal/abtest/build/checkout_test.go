package build

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/abtest/oldnew"
	"github.com/bfslab/bfslab/internal/abtest/testbin"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/testenv"
)

func binariesOf(t *testing.T, sides Sides, sameTests bool, packages ...string) oldnew.Pair[[]*testbin.Binary] {
	binaries, err := sides.TestBinaries(t.Context(), BenchCommand{Pattern: ".", Packages: packages, SameTests: sameTests}, DefaultLayout)
	if err != nil {
		t.Fatal(err)
	}
	return binaries
}

// asTest runs a script in the folder and the environment of a test binary.
func asTest(t *testing.T, binary *testbin.Binary, script string) string {
	cmd := exec.Command("bash", "-ec", script)
	cmd.Dir = binary.Dir
	cmd.Env = binary.Env
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v: %s", script, err, output)
	}
	return strings.Join(strings.Fields(string(output)), " ")
}

func TestGitWorksOnTheOldSideAndStaysThere(t *testing.T) {
	testenv.Long(t)
	const history = "replace ../lib; commit; echo >notes; commit second; git tag v1; "
	for name, script := range map[string]string{
		"clone":    history + "edit",
		"shallow":  history + "cd ..; mv repo full; git clone -q --depth 1 file://$PWD/full repo",
		"worktree": history + "cd ..; mv repo main; git -C main worktree add -q ../repo",
	} {
		t.Run(name, func(t *testing.T) {
			sides := sidesOf(t, script)
			top := filepath.Dir(sides.New.Dir)
			t.Setenv("GIT_DIR", filepath.Join(top, ".git")) // as in a hook
			t.Setenv("GIT_WORK_TREE", top)
			before := listing(filepath.Dir(top))
			old := binariesOf(t, sides, false).Old[0]
			got := asTest(t, old, `test -d ../.git; git rev-parse --show-toplevel HEAD; git describe --tags; git status --short
				git log >/dev/null; echo unique >new; git add new; git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm new; git tag v2`)
			if want := fmt.Sprint(realPath(filepath.Dir(old.Dir)), " ", sides.Old.Commit, " v1"); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			if listing(filepath.Dir(top)) != before {
				t.Error("the user's tree has changed")
			}
		})
	}
}

func TestIgnoredTestDataIsCopied(t *testing.T) {
	testenv.Long(t)
	sides := sidesOf(t, `replace ../lib; printf '*.bin\ncorpus/\n' >.gitignore; mkdir -p app/testdata/corpus/deep app/cache more/testdata
		echo old >app/testdata/kept; commit
		for name in app/testdata/a.bin app/testdata/corpus/deep/b more/testdata/c.bin app/cache/d.bin lib/e.bin; do echo $name >$name; done
		ln -s $PWD/app/testdata/kept app/testdata/link.bin; echo new >app/testdata/kept`)
	top := filepath.Dir(sides.New.Dir)
	before := listing(top)
	old := binariesOf(t, sides, false).Old[0]
	got := asTest(t, old, `cat testdata/{a.bin,corpus/deep/b,link.bin} ../more/testdata/c.bin; echo more | tee -a testdata/*.bin >testdata/corpus/new`)
	if got != "app/testdata/a.bin app/testdata/corpus/deep/b old more/testdata/c.bin" || listing(top) != before {
		t.Errorf("got %s; the user's tree is as it was: %v", got, listing(top) == before)
	}
	if missing := sides.MissingFiles(sides.New.Dir); !strings.HasPrefix(missing, filepath.Join("app", "cache")) || strings.Contains(missing, "lib") || strings.Contains(missing, testData) {
		t.Errorf("the old side is said to lack %s", missing)
	}
}

func filesIn(dir string) (files []string) {
	fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, _ error) error {
		if text, err := os.ReadFile(filepath.Join(dir, path)); err == nil && !strings.HasSuffix(path, "go.mod") {
			_, comment, _ := strings.Cut(string(text), "// ")
			files = append(files, strings.TrimSpace(path+" "+comment))
		}
		return nil
	})
	return files
}

func TestSameTestsGivesTheOldSideTheWorkingTreesTests(t *testing.T) {
	testenv.Long(t)
	const script = `replace ../lib; cd app; mkdir -p testdata removed
		go() { mkdir -p $(dirname $1); echo "package $2 // $3" >$1; }
		go app.go app old; go gone_test.go app old; go kept_test.go app old; go testdata/gone x old; go removed/r.go r old; go removed/r_test.go r old
		cd ..; commit; cd app
		rm -r gone_test.go testdata/gone removed; go app.go app new; go kept_test.go app new; go testdata/added x new
		go added/a.go a new; go added/a_test.go a new; go onlytests/o_test.go o new`
	sides := sidesOf(t, script)
	binariesOf(t, sides, true)
	want := []string{
		"app.go old", "app_test.go", "kept_test.go new", "onlytests/o_test.go new", "removed/r.go old", "removed/r_test.go old", "testdata/added new",
	}
	if got := filesIn(sides.Old.Dir); !slices.Equal(got, want) || sides.TestsDiffer(sides.New.Dir) {
		t.Errorf("got %q", got)
	}
}

func TestSameTestsNeverMakesTheCodeTheSame(t *testing.T) {
	testenv.Long(t)
	const imported = `mkdir -p app/testdata/inner; echo 'package inner' >app/testdata/inner/i.go; echo 'package app; import _ "app/testdata/inner"' >app/i_test.go; `
	const embedded = `mkdir app/testdata; echo >app/testdata/table; printf 'package app\nimport _ "embed"\n//go:embed testdata/table\nvar table string' >app/app.go; `
	for script, isRefused := range map[string]bool{
		imported + "commit; edit": false,
		imported + "commit; echo 'var V int' >>app/testdata/inner/i.go": true,
		embedded + "commit; echo more >>app/testdata/table":             true,
	} {
		_, err := sidesOf(t, "replace ../lib; "+script).TestBinaries(t.Context(), BenchCommand{Pattern: ".", SameTests: true}, DefaultLayout)
		if (err != nil) != isRefused || isRefused && !strings.Contains(err.Error(), "lies under testdata") {
			t.Errorf("%s: got %v", script, err)
		}
	}
}

func TestSameTestsFollowsLinksToDataAndNotToCode(t *testing.T) {
	testenv.Long(t)
	const script = `replace ../lib; mkdir fixtures shared; echo old | tee fixtures/a >shared/b
		ln -s ../fixtures app/testdata; ln -s ../shared fixtures/more; ln -s ../lib fixtures/source; ln -s . fixtures/loop
		commit; edit; echo new | tee fixtures/a >shared/b`
	sides := sidesOf(t, script)
	if !sides.TestsDiffer(sides.New.Dir) {
		t.Error("the data behind the link is not compared")
	}
	got := asTest(t, binariesOf(t, sides, true).Old[0], "cat testdata/a testdata/more/b testdata/source/lib.go")
	if got != `new new package lib; var Age = "old"` {
		t.Errorf("the old side has %s", got)
	}
}

func TestWhetherANewBenchmarkRunsChangedCode(t *testing.T) {
	testenv.Long(t)
	const addBenchmark = "; mv ../app_test.go app"
	for edit, want := range map[string]bool{"true": false, "echo package app >app/added.go": false, "edit": true} {
		sides := sidesOf(t, "replace ../lib; mv app/app_test.go ..; commit; "+edit+addBenchmark)
		if got, err := sides.SharedCodeDiffers(t.Context(), []string{"app"}); got != want || err != nil {
			t.Errorf("%s: got %v, %v", edit, got, err)
		}
	}
}

func TestWhichTestsDiffer(t *testing.T) {
	for edit, want := range map[string]bool{
		"edit": false, "echo >app/testdata/a.bin": false, "echo >lib/lib_test.go": false,
		"echo >>app/app_test.go": true, "echo >app/more_test.go": true, "echo >>app/testdata/a": true, "rm app/testdata/a": true,
	} {
		sides := sidesOf(t, "echo '*.bin' >.gitignore; mkdir app/testdata; echo >app/testdata/a; commit; "+edit)
		if got := sides.TestsDiffer(sides.New.Dir); got != want {
			t.Errorf("%s: got %v", edit, got)
		}
	}
}

func TestAPartialCloneFetchesOnceAndSaysSo(t *testing.T) {
	sides := sidesOf(t, `for n in 1 2 3 4 5; do echo old $n >app/$n; done; commit; for n in 1 2 3 4 5; do echo new $n >app/$n; done; commit second
		git config uploadpack.allowFilter true; cd ..; mv repo full; git clone -q --filter=blob:none file://$PWD/full repo`)
	packs := func() int {
		found, _ := filepath.Glob(filepath.Join(sides.New.Dir, "..", ".git", "objects", "pack", "*.pack"))
		return len(found)
	}
	before := packs()
	var stderr strings.Builder
	working := &Tree{Dir: sides.New.Dir, Scratch: t.TempDir(), Stderr: &stderr}
	old, err := working.AtRevision(t.Context(), "HEAD~1", nil)
	if err != nil {
		t.Fatal(err, &stderr)
	}
	text, _ := os.ReadFile(filepath.Join(old.Dir, "5"))
	if string(text) != "old 5\n" || packs() != before+1 || !strings.Contains(stderr.String(), "this partial clone lacks") {
		t.Errorf("got %q after %d fetches, and it said %q", text, packs()-before, &stderr)
	}
}

func TestATestFindsTheGoThatBuiltIt(t *testing.T) {
	goTool, err := exec.LookPath("go")
	if err != nil {
		t.Fatal(err)
	}
	links := t.TempDir()
	if err := os.Symlink(goTool, filepath.Join(links, "go")); err != nil {
		t.Skip(err)
	}
	t.Setenv("PATH", links)
	env, err := (&Tree{Scratch: t.TempDir()}).testEnv(t.Context())
	path := filepath.SplitList(settings.Last(env, "PATH"))
	if err != nil || len(path) != 2 || !exists(filepath.Join(path[0], "gofmt")) || path[1] != links {
		t.Errorf("got %q, %v", path, err)
	}
}

func TestAModuleThatGitDoesNotTrackHasNoCommit(t *testing.T) {
	for script, isKnown := range map[string]bool{"commit": true, "echo app >.gitignore; commit": false, "mv app ..; commit; mv ../app .": false} {
		if got := sidesOf(t, script).New.Commit; (got != "unknown") != isKnown {
			t.Errorf("%s: got %s", script, got)
		}
	}
}
