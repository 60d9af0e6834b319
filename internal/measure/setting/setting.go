package setting

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/workload"
)

// SettingsPrefix starts the line of a result file that holds its settings. That
// is no configuration line: benchstat compares nothing across one that differs.
const SettingsPrefix = "Bfslab settings:"

// SettingKeys name all that changes a result, beside the code: go test's own
// configuration first, and then that of the settings line.
var SettingKeys = []string{
	"cpu", "goos", "goarch",
	"go", "kernel", "seed", "inputs", "gogc", "gomemlimit", "godebug", "goamd64", "goarm64",
	"goexperiment", "race", "pgo", "gcflags", "tags", "env", "counts",
}

// CodeKeys name the code that was measured. Where the commit has changes, only
// the build, which is a checksum of the program, tells one edit from another.
var CodeKeys = []string{"commit", "build"}

// A Setting has the values of SettingKeys and CodeKeys, and of "gomaxprocs". One that is not known is empty.
type Setting map[string]string

// NewSetting describes a program, and the environment in which it runs.
func NewSetting(program string, info *debug.BuildInfo, getenv func(string) string, commit string, seed uint64) Setting {
	built := map[string]string{}
	for _, s := range info.Settings {
		built[s.Key] = s.Value
	}
	return Setting{
		"cpu":          cpuName(),
		"goos":         cmp.Or(built["GOOS"], runtime.GOOS),
		"goarch":       cmp.Or(built["GOARCH"], runtime.GOARCH),
		"go":           info.GoVersion,
		"commit":       commit,
		"build":        Digest(program),
		"seed":         fmt.Sprint(seed),
		"gogc":         cmp.Or(getenv("GOGC"), "100"),
		"gomemlimit":   cmp.Or(getenv("GOMEMLIMIT"), "off"),
		"godebug":      cmp.Or(getenv("GODEBUG"), "none"),
		"gomaxprocs":   getenv("GOMAXPROCS"),
		"goamd64":      built["GOAMD64"],
		"goarm64":      built["GOARM64"],
		"goexperiment": cmp.Or(built["GOEXPERIMENT"], "none"),
		"race":         cmp.Or(built["-race"], "false"),
		"pgo":          filepath.Base(cmp.Or(built["-pgo"], "off")),
		"gcflags":      cmp.Or(built["-gcflags"], "none"),
		"tags":         cmp.Or(built["-tags"], "none"),
	}
}

// OwnSetting returns this process's.
func OwnSetting(seed uint64) Setting {
	self, _ := os.Executable()
	info, _ := debug.ReadBuildInfo()
	s := NewSetting(self, cmp.Or(info, &debug.BuildInfo{GoVersion: runtime.Version()}), os.Getenv, Commit(), seed)
	s["kernel"] = cpu.Name()
	return s
}

// cpuName is empty where the system does not tell.
func cpuName() string {
	if runtime.GOOS == "darwin" {
		name, _ := exec.Command("sysctl", "-n", "machdep.cpu.brand_string").Output()
		return strings.TrimSpace(string(name))
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return os.Getenv("PROCESSOR_IDENTIFIER")
}

// LineKeys are the keys of the settings line.
func LineKeys() []string {
	return slices.Concat(CodeKeys, SettingKeys[slices.Index(SettingKeys, "go"):])
}

// Line returns the settings line.
func (s Setting) Line() string {
	line := SettingsPrefix
	for _, key := range LineKeys() {
		value := strings.Join(strings.Fields(s[key]), " ")
		if strings.ContainsAny(value, ` "`) {
			value = strconv.Quote(value)
		}
		if value != "" {
			line += " " + key + "=" + value
		}
	}
	return line + "\n"
}

// Header returns the start of a result file: go test's configuration, and the settings line.
func (s Setting) Header() string {
	header := fmt.Sprintf("goos: %s\ngoarch: %s\npkg: %s\n", s["goos"], s["goarch"], path.Join(Module, "bench"))
	if s["cpu"] != "" {
		header += "cpu: " + s["cpu"] + "\n"
	}
	return header + s.Line()
}

// Suffix returns what go test would add to a benchmark's name.
func (s Setting) Suffix() string {
	procs, err := strconv.Atoi(s["gomaxprocs"])
	if err != nil || procs < 1 {
		procs = runtime.GOMAXPROCS(0)
	}
	if procs == 1 {
		return ""
	}
	return fmt.Sprint("-", procs)
}

// Inputs returns the value of the setting "inputs": a checksum of the grids
// that came from files, whose names do not tell them apart.
func Inputs(specs []workload.Spec) string {
	var sums []string
	for _, spec := range specs {
		if spec.Checksum != 0 {
			sums = append(sums, fmt.Sprintf("%s:%08x", spec.Family, spec.Checksum))
		}
	}
	slices.Sort(sums)
	return strings.Join(slices.Compact(sums), ",")
}
