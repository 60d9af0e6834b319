package project

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/internal/testenv"
)

func eachPage(t *testing.T, test func(t *testing.T, path, text string)) {
	var paths []string
	for _, pattern := range []string{"README.md", "docs/*.md", "impls/README.md", "results/*.md"} {
		matches, err := filepath.Glob(filepath.Join(root, pattern))
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, matches...)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, string(text)) })
	}
}

var showsFailure = regexp.MustCompile(`(?m)^(FAILED|bfslab: standard input)`)

// progressLine is what a run prints in a log if it happens to be slow.
var progressLine = regexp.MustCompile(`bfslab: after \d.*\n`)

// A page's console blocks are run in order, in one empty folder, and must print
// what they show, and fail only where they show that. There "..." stands for any text. Slow commands go in sh blocks.
func TestTheManualsCommands(t *testing.T) {
	need(t, "bash")
	t.Setenv("PATH", filepath.Dir(bfslab)+string(os.PathListSeparator)+os.Getenv("PATH"))
	eachPage(t, func(t *testing.T, _, text string) {
		if strings.Contains(text, "$ go tool") {
			testenv.Long(t)
		}
		if simulates.MatchString(text) {
			need(t, "valgrind")
		}
		dir := t.TempDir()
		if needsCheckout.MatchString(text) {
			copyCheckout(t, dir)
		}
		for _, block := range regexp.MustCompile("(?s)```console\n(.*?)```").FindAllStringSubmatch(text, -1) {
			for _, step := range strings.Split("\n"+block[1], "\n$ ")[1:] {
				command, shown, _ := strings.Cut(step, "\n")
				cmd := exec.Command("bash", "-c", command)
				cmd.Dir = dir
				output, err := cmd.CombinedOutput()
				output = progressLine.ReplaceAll(output, nil)
				if (err != nil) != showsFailure.MatchString(shown) {
					t.Errorf("$ %s\nended with %v, and printed\n%s", command, err, output)
				}
				want := strings.ReplaceAll(regexp.QuoteMeta(squeeze(shown)), `\.\.\.`, `.*`)
				if !regexp.MustCompile(`^` + strings.ReplaceAll(want, " .* ", ".*") + `$`).MatchString(squeeze(string(output))) {
					t.Errorf("$ %s\n%s\nThe page shows:\n%s", command, output, shown)
				}
			}
		}
	})
}

// copyCheckout makes dir a git checkout whose one commit is the working tree's code.
func copyCheckout(t *testing.T, dir string) {
	need(t, "git")
	run(t, root, "cp", "-R", "go.mod", "go.sum", "bench", "gen", "grid", "impls", "internal", dir)
	run(t, dir, "bash", "-c", "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm start")
}

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip("there is no " + program)
	}
}

// needsCheckout matches a command in the manual that is run in a checkout.
var needsCheckout = regexp.MustCompile(`(?m)^\$ (bfslab versus|go (test|build|doc))`)

// simulates matches a command in the manual that needs valgrind.
var simulates = regexp.MustCompile(`(?m)^\$ bfslab (count|profile .*--mode counts)`)

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestLinksLeadSomewhere(t *testing.T) {
	eachPage(t, func(t *testing.T, path, text string) {
		for _, link := range regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`).FindAllStringSubmatch(text, -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path)))
			if _, err := os.Stat(target); err != nil {
				t.Error(err)
			}
			page, _ := os.ReadFile(target)
			if link[2] != "" && !regexp.MustCompile(`(?im)^#+ `+strings.ReplaceAll(link[2], "-", `\W+`)+`\W*$`).Match(page) {
				t.Errorf("%s has no heading for #%s", target, link[2])
			}
		}
	})
}
