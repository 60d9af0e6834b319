package project

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/testenv"
)

// It follows the sh blocks of the manual's recipe in a copy of the checkout, which run the tests too.
func TestTheRecipeForASixthSolver(t *testing.T) {
	testenv.Long(t)
	if _, err := impls.New("mine"); err == nil {
		t.Skip("the recipe has been followed here")
	}
	page, _ := os.ReadFile(filepath.Join(root, "docs", "your-solver.md"))
	recipe := regexp.MustCompile(`(?s)## A sixth solver.*?\n## `).Find(page)
	dir := t.TempDir()
	commands := ""
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(recipe, -1) {
		commands += string(block[1])
	}
	run(t, root, "bash", "-c", `cp -R * "$0" && rm -rf "$0/out"`, dir)
	for key, value := range map[string]string{testenv.Variable: "", "BFSLAB_CORPUS": "", "ROUNDS": "1", "BENCHTIME": "1x"} {
		t.Setenv(key, value)
	}
	output := run(t, dir, "bash", "-ec", commands)

	// This bfslab was built before the solver was there.
	output += run(t, dir, bfslab, "bench", "--problem=fire", "--family=maze", "--size=9", "--impl=list,ring,mine", "--rounds=1")
	run(t, dir, bfslab, "report", "--out=report.html", "out/bench.txt")
	report, _ := os.ReadFile(filepath.Join(dir, "report.html"))
	for _, want := range []string{
		`ok\s+\S+/impls/mine\s`, `ok\s+\S+/internal/project\s`, `(?m)^Doors mine .*±`, `(?m)^Fire +mine +[\d.]+ ms `,
		`(?m)^  mine .* ring  `, `<td>mine</td>`, `mine</th><td>ring<.*<td>what is different<`,
	} {
		if !regexp.MustCompile(want).MatchString(output + string(report)) {
			t.Errorf("no %s in the report, or in\n%s", want, strings.TrimSpace(output))
		}
	}
}
