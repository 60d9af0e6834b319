package measure

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/internal/cpu"
)

// commit can be set with -ldflags=-X where the build carries no revision.
var commit string

// Version returns the module's version, or "(devel)" for a checkout.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// Commit returns the revision that was built, or failing that the module's version.
// go test and go run record none, but have only just built the program, from the
// checkout that it runs in.
func Commit() string {
	settings := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			settings[s.Key] = s.Value
		}
	}
	revision := settings["vcs.revision"]
	if revision != "" && settings["vcs.modified"] == "true" {
		revision += "+changes"
	}
	if self, _ := os.Executable(); commit == "" && revision == "" && Version() == "(devel)" && strings.Contains(self, "go-build") {
		revision = CheckedOut()
	}
	return cmp.Or(commit, revision, strings.Replace(Version(), "(devel)", "unknown", 1))
}

// CheckedOut returns the revision of the working folder, or "" outside git.
func CheckedOut() string {
	head, err := exec.Command("git", "rev-parse", "--verify", "--quiet", "HEAD").Output()
	if err != nil {
		return ""
	} else if changes, _ := exec.Command("git", "--no-optional-locks", "status", "--porcelain").Output(); len(changes) > 0 {
		return strings.TrimSpace(string(head)) + "+changes"
	}
	return strings.TrimSpace(string(head))
}

// CPU returns the processor's name, as go test prints it where we can tell.
func CPU() string {
	if runtime.GOOS == "darwin" {
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return cmp.Or(strings.TrimSpace(string(name)), "unknown")
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return cmp.Or(os.Getenv("PROCESSOR_IDENTIFIER"), "unknown")
}

// A Setting is all that changes a result, beside the code and the machine.
type Setting struct {
	Build          *debug.BuildInfo
	Getenv         func(key string) string
	Commit, Kernel string // the latter may be unknown
	Seed           uint64
}

// OwnSetting returns this process's.
func OwnSetting(seed uint64) Setting {
	info, _ := debug.ReadBuildInfo()
	return Setting{cmp.Or(info, &debug.BuildInfo{GoVersion: runtime.Version()}), os.Getenv, Commit(), cpu.Name(), seed}
}

func (s Setting) built(key string) string {
	for _, setting := range s.Build.Settings {
		if setting.Key == key {
			return setting.Value
		}
	}
	return ""
}

// Configuration returns the lines that a result file has beyond go test's own.
// There is no date among them: benchstat would not compare files that differ in it.
func (s Setting) Configuration() string {
	var text strings.Builder
	for _, line := range [][2]string{
		{"go", s.Build.GoVersion}, {"commit", s.Commit}, {"seed", fmt.Sprint(s.Seed)}, {"kernel", s.Kernel},
		{"gogc", cmp.Or(s.Getenv("GOGC"), "100")}, {"gomemlimit", cmp.Or(s.Getenv("GOMEMLIMIT"), "off")},
		{"goamd64", s.built("GOAMD64")}, {"goarm64", s.built("GOARM64")}, {"goexperiment", s.built("GOEXPERIMENT")}, {"race", s.built("-race")},
		{"pgo", filepath.Base(cmp.Or(s.built("-pgo"), "off"))}, {"gcflags", cmp.Or(s.built("-gcflags"), "none")}, {"tags", cmp.Or(s.built("-tags"), "none")},
	} {
		if value := strings.Join(strings.Fields(line[1]), " "); value != "" {
			fmt.Fprintf(&text, "%s: %s\n", line[0], value)
		}
	}
	return text.String()
}

// Header is Configuration with go test's own lines too.
func (s Setting) Header() string {
	return s.Configuration() + fmt.Sprintf("goos: %s\ngoarch: %s\npkg: %s\ncpu: %s\n",
		cmp.Or(s.built("GOOS"), runtime.GOOS), cmp.Or(s.built("GOARCH"), runtime.GOARCH), path.Join(Module, "bench"), CPU())
}

// Suffix returns what go test would add to a benchmark's name.
func (s Setting) Suffix() string {
	procs, err := strconv.Atoi(s.Getenv("GOMAXPROCS"))
	if err != nil || procs < 1 {
		procs = runtime.GOMAXPROCS(0)
	}
	if procs == 1 {
		return ""
	}
	return fmt.Sprint("-", procs)
}

// Module is the path of the lab's module.
var Module = path.Dir(reflect.TypeFor[grid.Fire]().PkgPath())
