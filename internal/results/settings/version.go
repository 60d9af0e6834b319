package settings

import (
	"cmp"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
)

// Module is the path of the lab's module.
const Module = "github.com/bfslab/bfslab"

// commit can be set with -ldflags=-X where the build carries no revision.
var commit string

// Version returns the module's version, or "(devel)" for a checkout.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// Commit returns the revision that this program was built from, or failing that
// the module's version. go test and go run record none, but have only just built
// the program, from the checkout that it runs in.
func Commit() string {
	info, _ := debug.ReadBuildInfo()
	built := buildSettings(info)
	self, _ := os.Executable()
	switch {
	case commit != "":
		return commit
	case built["vcs.modified"] == "true":
		return built["vcs.revision"] + "+changes"
	case built["vcs.revision"] != "":
		return built["vcs.revision"]
	case Version() != "(devel)":
		return Version()
	case strings.Contains(self, "go-build"):
		return CheckedOut(func(args ...string) (string, error) {
			printed, err := exec.Command("git", args...).Output()
			return strings.TrimSpace(string(printed)), err
		})
	}
	return "unknown"
}

// CheckedOut returns the revision of the checkout that git runs in, with "+changes" if its code has any.
func CheckedOut(git func(args ...string) (string, error)) string {
	head, err := git("rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return "unknown"
	}
	changes, _ := git("--no-optional-locks", "status", "--porcelain", "--", ":/*.go", ":/*.[sh]", ":/*go.mod")
	if changes != "" {
		return head + "+changes"
	}
	return head
}

func buildSettings(info *debug.BuildInfo) map[string]string {
	built := map[string]string{}
	for _, s := range cmp.Or(info, new(debug.BuildInfo)).Settings {
		built[s.Key] = s.Value
	}
	return built
}
