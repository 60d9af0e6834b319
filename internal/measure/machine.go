package measure

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"strings"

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
	return cmp.Or(commit, revision, strings.Replace(Version(), "(devel)", "unknown", 1))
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

// Configuration returns the lines that a result file has beyond go test's own.
// There is no date among them: benchstat would not compare files that differ in it.
func Configuration(seed uint64) string {
	return fmt.Sprintf("go: %s\ncommit: %s\nseed: %d\nkernel: %s\n", runtime.Version(), Commit(), seed, cpu.Name())
}
