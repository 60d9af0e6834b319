package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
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
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s%s", program, args, err, output, &stderr)
	}
	return string(output)
}

type goPackage struct {
	path           string // within the module
	files, imports []string
}

func packages(t *testing.T) (all []goPackage) {
	for line := range strings.Lines(run(t, root, "go", "list", "-f", `{{.ImportPath}}|{{join .GoFiles " "}}|{{join .Imports " "}}`, "./...")) {
		parts := strings.Split(strings.TrimPrefix(line, module), "|")
		all = append(all, goPackage{parts[0], strings.Fields(parts[1]), strings.Fields(parts[2])})
	}
	return all
}

// layers are those of docs/architecture.md. A package is in the first that
// matches, and may import from its own and earlier ones.
var layers = []string{
	`internal/(kernel|stats|textenc|plain|safefile|machine|resultfile)`,
	`grid`,
	`grid/.*|gen|impls/[^i].*|impls/i[^m].*|internal/(spread|oracle|answer|sample|pitfalls)`,
	`impls|impls/impltest`,
	`bench|internal/(workload|gobench|paired)`,
	`.*`,
}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(pattern string) bool { return regexp.MustCompile(`^(` + pattern + `)$`).MatchString(path) })
}

func TestImportsPointOneWay(t *testing.T) {
	const lastWithoutModules = 3
	for _, p := range packages(t) {
		for _, imported := range p.imports {
			ours, isOurs := strings.CutPrefix(imported, module)
			isModule := !isOurs && strings.Contains(strings.Split(imported, "/")[0], ".")
			switch layer := layerOf(p.path); {
			case isOurs && layerOf(ours) > layer, p.path == "impls/impltest" && ours == "impls":
				t.Errorf("%s imports %s", p.path, ours)
			case isModule && layer > 0 && layer <= lastWithoutModules:
				t.Errorf("%s imports the outside module %s", p.path, imported)
			}
		}
	}
	modules := strings.Fields(run(t, root, "go", "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}", "./grid/...", "./gen", "./impls/...", "./bench"))
	if slices.ContainsFunc(modules, func(path string) bool { return path != "golang.org/x/sys" }) {
		t.Errorf("the public packages depend on %v", modules)
	}
}

func TestAnOutsideModule(t *testing.T) {
	output := run(t, filepath.Join(root, "examples", "ownsolver"), "go", "test", "-bench", "Fire/maze/size=19$", "-benchtime", "1x")
	for _, want := range []string{"BenchmarkFire/family=maze/size=19/impl=hashmap", "impl=singlepass", "ns/cell"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in\n%s", want, output)
		}
	}
}

func TestScriptsFindTheCheckoutWhateverCDPATHSays(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("there is no bash")
	}
	decoy := t.TempDir()
	os.Mkdir(filepath.Join(decoy, "scripts"), 0o777)
	t.Setenv("CDPATH", decoy)
	if got := run(t, root, "bash", "-c", "source scripts/lib.sh; ls go.mod"); got != "go.mod\n" {
		t.Errorf("got %q", got)
	}
}
