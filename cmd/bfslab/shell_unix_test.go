//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"syscall"
	"testing"
)

// inShell runs a script in an empty folder, with a result file and a grid file.
// It fails the test unless the script ends well and prints what is wanted.
func inShell(t *testing.T, script, want string) {
	t.Helper()
	const files = `seq 101 108 | sed 's|.*|BenchmarkA 1 & ns/op|' >r.txt; printf '1 2\nJF\n' >g.txt; `
	cmd := exec.Command("bash", "-c", files+script)
	cmd.Dir = t.TempDir()
	output, err := cmd.CombinedOutput()
	output = regexp.MustCompile("bfslab: (measuring|after) .*\n").ReplaceAll(output, nil)
	if errors.Is(err, exec.ErrNotFound) {
		t.Skip("there is no bash")
	} else if err != nil || !regexp.MustCompile(`(?s)\A`+want+`\s*\z`).Match(output) {
		t.Errorf("%s\ngot %v, %q\nwant %q", script, err, output, want)
	}
}

func TestNoOtherFileIsHarmed(t *testing.T) {
	for script, want := range map[string]string{
		`echo kept >log; bfslab report --out /dev/stdout r.txt >>log; head -1 log; tail -1 log`:                               "kept\n</html>",
		`echo kept >log; bfslab report --out /dev/fd/3 r.txt 3>>log; head -1 log; tail -1 log`:                                "kept\n</html>",
		`bfslab bench --input g.txt --impl ring --rounds 1 --out /dev/stdout >log 2>/dev/null; grep -c -e ^goos -e ^Fire log`: "2",
		`bfslab report --out r.txt - <r.txt; head -1 r.txt`:                                                                   "bfslab: .*overwrite the input.*\nBenchmarkA 1 101 ns/op",
		`echo kept >p; chmod a-w p; bfslab report --out p r.txt; cat p`:                                                       "bfslab: cannot write p: it is read-only\nkept",
		`mkdir d; ln -s ../new d/link; bfslab report --out d/link r.txt; test -L d/link && tail -1 new`:                       "</html>",
		`ln -s loop loop; bfslab report --out loop r.txt; test -L loop`:                                                       "bfslab: .*circle",
		`cp r.txt a.txt; bfslab report --out a.txt r.txt; echo $?; cmp a.txt r.txt`:                                           "bfslab: a.txt exists and is not a bfslab report.*\n2",
		`bfslab report --out page r.txt; bfslab report --out page r.txt; echo $?`:                                             "0",
		`bfslab report --out '' r.txt; echo $?`:                                                                               "bfslab: --out: the name is empty.*\n2",
	} {
		inShell(t, script, want)
	}
}

func TestACommandReplacesOnlyAFileOfItsKind(t *testing.T) {
	const ring = " --input g.txt --impl ring"
	writers := map[string]string{
		"times": "bench --rounds 1" + ring + " --out", "counts": "count" + ring + " --out", "page": "report r.txt --out",
		"picture": "draw g.txt --out", "grid": "judge --problem fire --save",
	}
	// With no PATH, count needs no simulator.
	script := `self=$(command -v bfslab) true=$(type -P true)
		write() { case $1 in judge*) $self $1 $2 -- $true;; *) PATH=/nowhere $self $1 $2;; esac >/dev/null 2>err; }
		printf 'package p\nconst a = "\nBenchmarkA/impl=ring 1 5 ns/op\n"' >source.png; echo '<!DOCTYPE html>' >html.png
		{ echo goos: linux; cat r.txt; } >others.png
		printf 'go: downloading a v1\nmy notes\n' >log.png; printf 'goos: linux\nname: ci\n' >yaml.png
		printf 'goos: linux\nBenchmarkFire/impl=ring 1 5 ns/op 7 peak-B\nPASS\n' >classic.png
	`
	for kind, command := range writers {
		script += fmt.Sprintf("write '%s' %s.png; test -s %[2]s.png || cat err\n", command, kind)
	}
	for kind, command := range writers {
		script += fmt.Sprintf(`for file in *.png; do
				cp $file before; write '%s' $file
				if [[ $file == %s.png ]]; then grep 'left alone' err; else grep -q 'left alone' err && cmp $file before || echo %[2]s replaces $file; fi
			done
			for name in - --cold; do write '%[1]s' $name; grep -q 'needs a name' err || echo %[2]s takes $name; done
		`, command, kind)
	}
	inShell(t, script+"true", "")
	inShell(t, `mkdir -p p/fire-g-1-ring; echo kept >p/fire-g-1-ring/mem.pprof; bfslab profile --mode mem --out p`+ring+`; cat p/*/*`, ".*left alone.*\nkept")
	inShell(t, `for mode in mem mem trace trace; do bfslab profile --mode $mode`+ring+` >/dev/null; done`, "")
}

func TestNoRepeatedFlagIsDroppedInSilence(t *testing.T) {
	const tables = ` --impl ring --rounds 1 2>/dev/null | grep family=`
	for script, want := range map[string]string{
		`mkdir d; cp g.txt d; bfslab bench --input g.txt --input d/g.txt` + tables:    "Fire/family=g/size=1\nFire/family=g_2/size=1",
		`bfslab bench --problem doors --problem fire --family maze --size 9` + tables: "Doors/.*\nFire/.*",
		`bfslab report --out a --out b r.txt; echo $?`:                                "bfslab: --out: it takes one name.*\n2",
		`bfslab solve --impl list --impl ring g.txt`:                                  "bfslab: warning: --impl .* ring replaces list\n1",
	} {
		inShell(t, script, want)
	}
}

func TestEveryCommandNoticesWhatBecomesOfItsOutput(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	for command, afterClosing := range map[string]string{
		"--help": "0", "--version": "0", "help solve": "0", "list": "0", "solve g.txt": "0", "gen --problem fire": "0", "draw g.txt": "0",
		"compare r.txt r.txt": "0", "compare r.txt <(sed 's/ 10/ 20/' r.txt)": "1", "report --out /dev/stdout r.txt": "0",
		"profile --input g.txt --mode mem": "0", "judge --problem doors -- bfslab solve": "141", "judge --problem doors -- true": "1",
	} {
		inShell(t, "bfslab "+command+" >/dev/full; echo $?", "bfslab: .*no space left.*\n2")
		inShell(t, "mkfifo p; exec 3<>p 4>p 3<&-; bfslab "+command+" >&4; echo $?", afterClosing)
	}
}

func TestEverySignalCleansUp(t *testing.T) {
	// Under nohup our children would ignore SIGHUP too, unless we catch it.
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)
	for _, signal := range []string{"INT", "TERM", "HUP"} {
		inShell(t, `mkdir tmp; mkfifo started; TMPDIR=tmp GOMAXPROCS=1 bfslab judge --problem fire -- sh -c 'echo $$ >started; exec sleep 60' &
			program=$(cat started); kill -`+signal+` $!; wait $!; echo $?; ls tmp; ! kill $program 2>/dev/null`, "130")
		inShell(t, `bfslab profile --impl list & until test -d profiles; do sleep 0.01; done
			kill -`+signal+` $!; wait $!; echo $?; ls -A profiles`, "130")
	}
}

func TestAnInterruptedRunLeavesAWholeOneAlone(t *testing.T) {
	// It waits for longer each time, until a round has been finished.
	inShell(t, `bfslab bench --input g.txt --impl ring --rounds 1 --out full.txt >/dev/null; cp full.txt r.txt
		for wait in 0.5 1 2 4 8 16; do
			bfslab bench --input g.txt --impl ring --rounds 100000 --out full.txt >/dev/null 2>&1 & sleep $wait; kill $!; wait $!
			test -e full.interrupted-1.txt && break
		done
		cmp r.txt full.txt; bfslab compare full.interrupted-1.txt{,} >/dev/null; echo $?
		bfslab report --out page full.interrupted-1.txt 2>&1 | grep -c 'was interrupted'`, "bfslab: .*the run was interrupted\n2\n1")
}

func TestAGitFilterCanAskForAPassword(t *testing.T) {
	if _, err := exec.LookPath("script"); err != nil || runtime.GOOS != "linux" {
		t.Skip("the test needs util-linux's script for a terminal")
	}
	inShell(t, `git init -q; echo 'g.txt filter=locked' >.gitattributes; git add .; git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm first
		git config filter.locked.smudge "echo Password: >&2; read -r word </dev/tty; echo \$word >$PWD/typed; cat"
		echo secret | timeout 60 script -qc 'bfslab versus --bench .' /dev/null | grep -c Password:; cat typed`, "1\nsecret")
}

func TestTwoInputsOfOneNameAreKeptApart(t *testing.T) {
	inShell(t, `mkdir d; printf '1 2\nFJ\n' >d/g.txt
		for run in a:g.txt b:g.txt c:d/g.txt; do bfslab bench --input ${run#*:} --impl ring --rounds 1 --out ${run%:*} >/dev/null; done
		bfslab report --out p.html a b; echo then; bfslab report --out p.html a c`, "then\n.*differ in inputs.*a and c .*shown apart.*")
}

func TestCountNeedsNeitherGoNorValgrind(t *testing.T) {
	const alone = `self=$(command -v bfslab); PATH=/nowhere $self count --input g.txt --impl list`
	inShell(t, alone, ".*collections.*\n  list .*(hardware counters|valgrind installed).*")
	inShell(t, alone+" --source simulated; echo $?", "bfslab: valgrind.*not installed.*\n2")
}

func TestADrawingHasALimit(t *testing.T) {
	inShell(t, `{ echo 5001 5000; row=$(printf %4999s | tr ' ' .); echo J$row; yes .$row | head -5000; } | bfslab draw; echo $?`, "bfslab: .*limit of 25 million.*\n2")
}
