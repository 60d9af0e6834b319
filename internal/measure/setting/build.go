package setting

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"path"
	"reflect"
	"runtime/debug"
	"strings"

	"github.com/bfslab/bfslab/grid"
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

// Digest returns a checksum of a program, or "" if it cannot be read.
func Digest(program string) string {
	file, err := os.Open(program)
	if err != nil {
		return ""
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	if _, err := io.Copy(sum, file); err != nil {
		return ""
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// Module is the path of the lab's module.
var Module = path.Dir(reflect.TypeFor[grid.Fire]().PkgPath())
