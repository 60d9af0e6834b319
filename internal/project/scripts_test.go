package project

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/testenv"
)

// script runs a command line in the checkout, and returns its output and exit status.
func script(t *testing.T, line string) (output string, status int) {
	cmd := exec.Command("bash", "-c", line)
	cmd.Dir = root
	printed, err := cmd.CombinedOutput()
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("there is no bash")
	}
	return string(printed), cmd.ProcessState.ExitCode()
}

func TestScriptsFindTheCheckoutWhateverCDPATHSays(t *testing.T) {
	decoy := t.TempDir()
	os.Mkdir(filepath.Join(decoy, "scripts"), 0o777)
	t.Setenv("CDPATH", decoy)
	if got, _ := script(t, "source scripts/lib.sh; ls go.mod"); got != "go.mod\n" {
		t.Errorf("got %q", got)
	}
}

func TestAMistakeCostsNoResults(t *testing.T) {
	out := filepath.Join(t.TempDir(), "bench.txt")
	t.Setenv("OUT", out)
	for line, want := range map[string]string{
		"ROUNDS=1O scripts/bench.sh":                         "ROUNDS must be",
		"ROUNDS=0 scripts/peers.sh":                          "ROUNDS must be",
		"ROUNDS=1 scripts/bench.sh Frie":                     "Frie",
		`source scripts/lib.sh; into "$OUT" die "it failed"`: "it failed",
	} {
		os.WriteFile(out, []byte("goos: kept"), 0o666)
		output, status := script(t, line)
		if kept, _ := os.ReadFile(out); status != 2 || string(kept) != "goos: kept" || !strings.Contains(output, want) {
			t.Errorf("%s: status %d, left %q, and printed\n%s", line, status, kept, output)
		}
	}
}

func TestBenchTakesBenchmarksThatAreNoLadder(t *testing.T) {
	testenv.Long(t)
	t.Setenv("OUT", filepath.Join(t.TempDir(), "bench.txt"))
	if output, status := script(t, "ROUNDS=1 BENCHTIME=1x scripts/bench.sh BenchmarkWorst"); status != 0 {
		t.Errorf("status %d:\n%s", status, output)
	}
}

func TestRoundsKeepEverySample(t *testing.T) {
	output, _ := script(t, `source scripts/lib.sh; binary() { echo >>$scratch/runs; echo "BenchmarkA 1 $(grep -c '' $scratch/runs) ns/op"; }
		rounds 3 binary . $scratch/run; cut -d ' ' -f 3 $scratch/run`)
	if output != "1\n2\n3\n" {
		t.Errorf("got %q", output)
	}
}

const quickRun = "ROUNDS=1 BENCHTIME=1x "

func TestWhatTheFirstCommandShowsAndKeeps(t *testing.T) {
	testenv.Long(t)
	t.Setenv("DIR", t.TempDir())
	const run = quickRun + `OUT=runs/bench.txt "$top/scripts/bench.sh"`
	output, status := script(t, `top=$PWD; cd "$DIR"; `+run+" >/dev/null && "+run)
	for _, want := range []string{
		`Fire and Doors on the family dense \(30% walls\)\. One op solves 4 grids of 1000×1000\.`, `vs base`, `(?m)^Fire slice .*\n(.*\n){3}Doors slice`,
		`(?m)^problem +solver +time for an op +over list +allocations +peak heap\nFire +list +[\d.]+ m?s +- +\d,\d{3},\d{3} +[\d.]+ MB$`,
		`The samples are in runs/bench.txt`, `go tool benchstat runs/bench-1.txt runs/bench.txt\nTimes can drift .*versus.*\nNext, .*profile.sh list\nNext, .*bench.sh service\n\z`,
	} {
		if status != 0 || !regexp.MustCompile(want).MatchString(output) {
			t.Fatalf("status %d, and no %q in\n%s", status, want, output)
		}
	}
	if strings.Contains(output, "is the fastest") {
		t.Error("one round is enough for a winner")
	}
	for line := range strings.Lines(output) {
		if len([]rune(line)) > 101 && !strings.HasPrefix(line, "Next") { // that line has the checkout's path
			t.Errorf("too wide: %s", line)
		}
	}
	kept, _ := script(t, `go tool benchstat "$DIR"/runs/bench{-1,}.txt; grep peak-B "$DIR/runs/bench-benchstat.txt"`)
	if !regexp.MustCompile(`(?s)sec/op +vs base.*peak-B +vs base.*peak-B +vs base`).MatchString(kept) {
		t.Errorf("the files give\n%s", kept)
	}
}

func TestEveryToolReadsARunOfTheService(t *testing.T) {
	testenv.Long(t)
	t.Setenv("DIR", t.TempDir())
	t.Setenv("BFSLAB", bfslab)
	output, status := script(t, `set -e; `+quickRun+`OUT=$DIR/s.txt scripts/bench.sh service
		grep -c p99-sec $DIR/s-benchstat.txt
		$BFSLAB report --out $DIR/s.html $DIR/s.txt; grep -c 'In a server' $DIR/s.html
		for round in 1 2 3 4 5 6; do cat $DIR/s.txt; done >$DIR/six.txt; $BFSLAB compare $DIR/six.txt $DIR/six.txt | tail -1`)
	for _, want := range []string{`(?m)^  stamps( +[\d.]+ [µm]s){6}$`, `live heap of 256 MB:\n.*p99`, `stamps, from a pool`, `No regression`} {
		if status != 0 || !regexp.MustCompile(want).MatchString(output) {
			t.Fatalf("status %d, and no %q in\n%s", status, want, output)
		}
	}
}

func TestEachSolverIsSetAgainstTheFirst(t *testing.T) {
	testenv.Long(t)
	output, _ := script(t, `source scripts/lib.sh
		for n in 1 2 3 4 5 6; do printf 'BenchmarkFire/impl=%s-2 1 %s ns/op\n' list 400 listing 100 ring 200; done >$scratch/run
		against_first $scratch/run`)
	if !regexp.MustCompile(`Fire listing +400.* 100.*-75.00%.*\nFire ring +400.* 200.*-50.00%`).MatchString(output) {
		t.Error(output)
	}
}

func TestABadOUTIsRefusedBeforeTheRun(t *testing.T) {
	dir := t.TempDir()
	const source = "package gen\n\nconst results = `\ngoos: linux\n`\n"
	for _, name := range []string{"gen.go", "a-benchstat.txt"} {
		os.WriteFile(filepath.Join(dir, name), []byte(source), 0o666)
	}
	os.WriteFile(filepath.Join(dir, "counts.txt"), []byte("goos: linux\nBfslab settings: counts=simulated\n"), 0o666)
	os.Symlink("gen.go", filepath.Join(dir, "link.txt"))
	t.Setenv("DIR", dir)
	for line, want := range map[string]string{
		"OUT=gen.go bench.sh": "gen.go exists", "OUT=gen.go peers.sh": "gen.go exists", "OUT=a.txt bench.sh": "a-benchstat.txt exists",
		"OUT=gen.go/a bench.sh": "cannot be written", "OUT=. bench.sh": "is a folder", "OUT=- bench.sh": "needs a file's name",
		"OUT=counts.txt bench.sh": "holds counts", "OUT=link.txt bench.sh": "gen.go exists",
		"BFSLAB_CORPUS=nowhere results.sh": "BFSLAB_CORPUS must",
	} {
		output, status := script(t, `PATH=$PWD/scripts:$PATH; cd "$DIR"; `+line)
		if kept, _ := os.ReadFile(filepath.Join(dir, "gen.go")); status != 2 || string(kept) != source || !strings.Contains(output, want) || strings.Count(output, "\n") != 1 {
			t.Errorf("%s: status %d, and printed\n%s", line, status, output)
		}
	}
}

func TestTwoRunsAtOnceKeepApart(t *testing.T) {
	testenv.Long(t)
	t.Setenv("DIR", t.TempDir())
	output, _ := script(t, `for family in maze rooms; do `+quickRun+`OUT=$DIR/b.txt scripts/bench.sh "^BenchmarkFire/$family/size=19$/ring" >"$DIR/$family" 2>&1 & done
		wait; cd "$DIR"; grep -o 'Fire on [a-z]*' maze rooms; grep -ho 'family=[a-z]*' b.txt b-1.txt | sort`)
	if output != "maze:Fire on maze\nrooms:Fire on rooms\nfamily=maze\nfamily=rooms\n" {
		t.Error(output)
	}
}

func TestASignalEndsAllThatAScriptStarted(t *testing.T) {
	t.Setenv("DIR", t.TempDir())
	// Reading the pipe ends only once the grandchild, which holds it open, has ended.
	output, _ := script(t, `mkfifo "$DIR/pipe"
		bash -c 'source scripts/lib.sh; bash -c "(echo started; sleep 60; echo survived) >$DIR/pipe; true"; true' 2>/dev/null &
		{ read -r line; kill $!; cat; } <"$DIR/pipe"; wait; echo $line`)
	if output != "started\n" {
		t.Errorf("got %q", output)
	}
}

func TestAnInterruptToTheScriptAloneEndsItAndLeavesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there are no signals")
	}
	// Where our tests run in the background, the script would inherit an ignored signal, unless we catch it.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt)
	defer signal.Stop(interrupts)
	temp := t.TempDir()
	cmd := exec.Command("bash", "-c", `source scripts/lib.sh
		go() { mkdir "${GOTMPDIR:-$TMPDIR}/go-build1"; echo started; sleep 60; echo survived; }
		test_binary file package`)
	cmd.Dir = root
	cmd.Env = append(os.Environ(), "TMPDIR="+temp, "GOTMPDIR="+temp)
	output, err := cmd.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Skip(err)
	}
	lines := bufio.NewScanner(output)
	lines.Scan()
	cmd.Process.Signal(os.Interrupt)
	hasSurvived := lines.Scan()
	cmd.Wait()
	if left, _ := os.ReadDir(temp); hasSurvived || len(left) > 0 || cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("%v; the build went on: %v; left behind: %v", cmd.ProcessState, hasSurvived, left)
	}
}

// With a limit of 0 on the size of a file, as on a full disk, files can be made and renamed but not written.
func TestAFullDiskChangesNothing(t *testing.T) {
	t.Setenv("DIR", t.TempDir())
	output, _ := script(t, `echo earlier >$DIR/bench.txt
		bash -c 'source scripts/lib.sh; echo samples >$scratch/run; trap "" XFSZ; ulimit -f 0
			out=$DIR/bench.txt; save_run $scratch/run' 2>&1 | grep -v 'too large'
		ls -A $DIR; cat $DIR/bench.txt`)
	if !regexp.MustCompile(`\Asamples\n.*cannot be written.*\nbench.txt\nearlier\n\z`).MatchString(output) {
		t.Errorf("got %q", output)
	}
}

// gitBash stands in for programs as Git Bash starts them. It rewrites a path at the start of an argument, or
// after an = or a comma, unless the argument has one of the excluded prefixes. Only a real path survives that.
const gitBash = `
check_arguments() {
	local argument prefix
	for argument; do
		for prefix in ${MSYS2_ARG_CONV_EXCL//;/ }; do
			[[ $argument != "$prefix"* ]] || continue 2
		done
		if [[ $argument =~ (^|[=,:])(/.*) && ${BASH_REMATCH[2]} != "$TMPDIR"/* ]]; then
			echo "rewritten: $argument" >>$DIR/log
		fi
	done
	echo "ran $1" >>$DIR/log
}
built_program() {
	check_arguments "$@"
	cat >/dev/null
	printf 'BenchmarkFire/impl=%s-2 1 5 ns/op\n' list ring
}
go() {
	check_arguments "$@"
	echo a table
	if [[ $* =~ -o\ ([^ ]+) ]]; then
		printf '#!/usr/bin/env bash\nbuilt_program "$@"\n' >${BASH_REMATCH[1]}
		chmod +x ${BASH_REMATCH[1]}
	fi
}
export -f check_arguments built_program go
`

func TestGitBashRewritesNoPattern(t *testing.T) {
	t.Setenv("DIR", t.TempDir())
	output, _ := script(t, gitBash+`for pattern in '' //size=19; do ROUNDS=1 OUT=$DIR/b${#pattern}.txt scripts/bench.sh $pattern >/dev/null || echo failed; done; cat $DIR/log`)
	if strings.Contains(output, "rewritten") || strings.Contains(output, "failed") || strings.Count(output, "ran tool") < 3 {
		t.Error(output)
	}
}

func TestSomeoneElsesCommitIsNoStamp(t *testing.T) {
	testenv.Long(t)
	t.Setenv("DIR", t.TempDir())
	output, _ := script(t, `mkdir $DIR/lab; cp -R go.* bench cmd gen grid impls internal scripts $DIR/lab; cd $DIR
		git init -q; printf 'module other\n' >go.mod; git add go.mod; git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm other; cd lab
		bash -c 'source scripts/lib.sh; checked_out'
		go build -buildvcs=true ./cmd/bfslab; ./bfslab --version
		./bfslab bench --problem fire --family open --size 9 --impl ring --rounds 1 --out /dev/stdout
		go test -run '^$' -bench 'Fire//size=100$/impl=ring' -benchtime 1x ./bench/classic`)
	if got := regexp.MustCompile(`(?m)^unknown$|commit[ =]\w+`).FindAllString(output, -1); strings.Join(got, ",") != "unknown,commit unknown,commit=unknown,commit=unknown" {
		t.Error(output)
	}
}
