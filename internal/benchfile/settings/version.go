package settings

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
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
	// Go records the revision of any repository around the module. It derives a version only from the module's own.
	hasOwnRevision := built["vcs.revision"] != "" && Version() != "(devel)"
	switch {
	case commit != "":
		return commit
	case hasOwnRevision && built["vcs.modified"] == "true":
		return built["vcs.revision"] + "+changes"
	case hasOwnRevision:
		return built["vcs.revision"]
	case Version() != "(devel)":
		return Version()
	case strings.Contains(self, "go-build"):
		dir, _ := os.Getwd() // without it, git fails too
		return CheckedOut(dir, func(args ...string) (string, error) {
			printed, err := exec.Command("git", args...).Output()
			return strings.TrimSpace(string(printed)), err
		})
	}
	return "unknown"
}

// CheckedOut returns the revision of the module that holds dir, with "+changes" if its code has any. git runs
// in that checkout. The revision is unknown if git does not track the module, as in someone else's repository.
func CheckedOut(dir string, git func(args ...string) (string, error)) string {
	head, err := git("rev-parse", "--verify", "--quiet", "HEAD")
	if err != nil {
		return "unknown"
	}
	if module := ModuleRoot(dir); module != "" {
		if _, err := git("--literal-pathspecs", "ls-files", "--error-unmatch", "--", filepath.Join(module, "go.mod")); err != nil {
			return "unknown"
		}
	}
	changes, _ := git("--no-optional-locks", "status", "--porcelain", "--", ":/*.go", ":/*.[sh]", ":/*go.mod")
	if changes != "" {
		return head + "+changes"
	}
	return head
}

// ModuleRoot returns the nearest folder at or above dir that has a go.mod, or "".
func ModuleRoot(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

func buildSettings(info *debug.BuildInfo) map[string]string {
	built := map[string]string{}
	for _, s := range cmp.Or(info, new(debug.BuildInfo)).Settings {
		built[s.Key] = s.Value
	}
	return built
}
