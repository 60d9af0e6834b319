package build

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
)

// DefaultLayout is the linker's usual order of functions. Only a program in it keeps its symbols, lines and paths.
const DefaultLayout = 0

// A Tree is where and how programs are built.
type Tree struct {
	Name    string   // for messages, such as "the working tree"
	Dir     string   // where the go tool runs
	Env     []string // KEY=VALUE, for the build and the run
	Commit  string
	Scratch string // a folder for all that is written
	// Stderr, if it is set, gets what git says as it checks a revision out: a password prompt, or the progress of a fetch.
	Stderr io.Writer

	// Settings describe the first program that was built.
	Settings settings.Values

	revision  *revision // nil for the working tree
	readFlags sync.Once
	flags     goFlags

	firstLayouts sync.Map // the checksum of each package's first program in a random layout
}

// IsRevision reports whether the tree is a copy of a commit, and not the working tree.
func (t *Tree) IsRevision() bool { return t.revision != nil }

// goFlags are the words of GOFLAGS, each as -name=value.
type goFlags []string

// last returns the value of a flag, or "".
func (flags goFlags) last(name string) string { return settings.Last(flags, name) }

// goFlags returns a copy of the user's, from the environment or from go env -w. If
// the go tool cannot tell, it cannot build either, and then says why.
func (t *Tree) goFlags(ctx context.Context) goFlags {
	t.readFlags.Do(func() {
		line, _ := t.goTool().run(ctx, "env", "-json=false", "GOFLAGS")
		t.flags = parseGoFlags(line)
	})
	return slices.Clone(t.flags)
}

var wordOfGoFlags = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

func parseGoFlags(line string) (flags goFlags) {
	for _, match := range wordOfGoFlags.FindAllStringSubmatch(line, -1) {
		word := strings.Join(match[1:], "") // only one of the three has matched
		flags = append(flags, "-"+strings.TrimLeft(word, "-"))
	}
	return flags
}

// String returns the flags as GOFLAGS takes them.
func (flags goFlags) String() string {
	var words []string
	for _, flag := range flags {
		quote := "'"
		if strings.Contains(flag, quote) {
			quote = `"`
		}
		words = append(words, quote+flag+quote)
	}
	return strings.Join(words, " ")
}

// goEnv returns the settings for the go tool, and for a benchmark, which may run it.
func (t *Tree) goEnv() []string {
	if t.revision == nil {
		return t.Env
	}
	return slices.Concat(t.Env, t.revision.goEnv)
}

func (t *Tree) goTool() tool {
	return tool{name: "go", dir: t.Dir, env: slices.Concat(t.goEnv(), []string{"GOTMPDIR=" + t.Scratch, "TMPDIR=" + t.Scratch})}
}

// runGo runs a command that loads packages. It must not update go.mod, whatever the user's flags say.
func (t *Tree) runGo(ctx context.Context, command string, args ...string) (string, error) {
	if t.goFlags(ctx).last("-mod") == "mod" {
		args = slices.Insert(args, 0, "-mod=readonly")
	}
	printed, err := t.goTool().run(ctx, slices.Insert(args, 0, command)...)
	if err != nil && strings.Contains(err.Error(), "$GOFLAGS") {
		return "", fmt.Errorf("go refuses GOFLAGS; the flags of a package's tests go after --: %w", err)
	}
	if err != nil {
		return "", fmt.Errorf("%s does not build%s: %w", t.Name, t.revision.hint(), err)
	}
	return printed, nil
}

// A Package is what go list says of a package.
type Package struct {
	Name, ImportPath, Dir              string
	GoFiles, TestGoFiles, XTestGoFiles []string
	SFiles, EmbedFiles, Imports        []string
	BuildID, ForTest                   string
	Standard                           bool
}

// Packages returns the packages that one of the user's patterns names. A package that a revision lacks has no files.
func (t *Tree) Packages(ctx context.Context, pattern string) ([]Package, error) {
	return t.list(ctx, nil, pattern)
}

// list is Packages with flags for go list, and any number of patterns.
func (t *Tree) list(ctx context.Context, flags []string, patterns ...string) (packages []Package, err error) {
	const fields = "-json=Name,ImportPath,Dir,GoFiles,TestGoFiles,XTestGoFiles,SFiles,EmbedFiles,Imports,BuildID,ForTest,Standard"
	args := append(flags, fmt.Sprint("-e=", t.IsRevision()), fields, "--")
	for _, pattern := range patterns {
		args = append(args, t.packagePattern(pattern))
	}
	listed, err := t.runGo(ctx, "list", args...)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(strings.NewReader(listed)); decoder.More(); {
		var pkg Package
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

// compile builds a package with go build or go test, and returns the program, which is in a
// folder of its own. Any layout but the default is a seed for a random order.
// After the first call, there may be several at once.
func (t *Tree) compile(ctx context.Context, pkg string, layout int, command string, args ...string) (program string, err error) {
	dir, err := os.MkdirTemp(t.Scratch, "program")
	if err != nil {
		return "", err
	}
	program = filepath.Join(dir, programName(pkg, command))
	args = slices.Concat(args, t.linkerFlags(ctx, layout), []string{"-buildvcs=false", "-o", program, pkg})
	if _, err := t.runGo(ctx, command, args...); err != nil {
		return "", err
	}
	if layout != DefaultLayout {
		if err := t.checkLayout(pkg, program); err != nil {
			return "", err
		}
	}
	if t.Settings == nil {
		t.Settings, err = settings.Of(program, t.Commit, t.Env)
	}
	return program, err
}

func programName(pkg, command string) string {
	name := "worker"
	if command == "test" {
		name = filepath.Base(pkg) + ".test"
	}
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return name
}

// linkerFlags returns the -ldflags for a layout. Only the last that matches a package counts, so ours go into each of the user's.
func (t *Tree) linkerFlags(ctx context.Context, layout int) []string {
	// A fixed build ID lets equal code give equal programs. An empty ID would leave out LC_UUID, which macOS needs.
	ours := fmt.Sprint(" -s -w -buildid=bfslab -randlayout=", layout)
	if layout == DefaultLayout {
		ours = " -s=false -w=false" // counts and profiles need the functions' names
	}
	flags := []string{"-ldflags=" + ours}
	for _, users := range t.goFlags(ctx) {
		if strings.HasPrefix(users, "-ldflags=") {
			flags = append(flags, users+ours)
		}
	}
	return flags
}

// checkLayout refuses a random layout that is the same as the first. The intervals
// would then be narrow, and wrong.
func (t *Tree) checkLayout(pkg, program string) error {
	file, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	sum := crc32.ChecksumIEEE(file)
	first, known := t.firstLayouts.LoadOrStore(pkg, sum)
	if known && first == sum {
		return fmt.Errorf("%s: two random layouts gave the same program, so -randlayout does not reach the linker; see go env GOFLAGS", t.Name)
	}
	return nil
}
