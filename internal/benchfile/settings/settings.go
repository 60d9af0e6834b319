// Package settings names all that a result depends on: the code, the machine, and
// how the program was built and run.
//
// [Of] reads them from a program's own file and from the environment, and [Values.Header] writes them at
// the top of a result file. A comparison warns of each that differs, and a report keeps such runs apart.
//
// This is no part of package benchfile, since users' benchmarks print the header too. They would
// otherwise need x/perf in their go.sum. So this package imports only the standard library.
package settings

import (
	"bytes"
	"cmp"
	"debug/buildinfo"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// Prefix starts the line of a result file that holds its settings. That is no
// configuration line: benchstat compares nothing across one that differs.
const Prefix = "Bfslab settings:"

// Parents is the key for the parent of each solver, in the code that was measured.
const Parents = "parents"

var (
	// CodeKeys name the code that was measured. Where the commit has changes, only
	// the build, which is a checksum of the program, tells one edit from another.
	CodeKeys = []string{"commit", "build"}
	// Keys name everything else. The first three are go test's own configuration.
	Keys = []string{
		"cpu", "goos", "goarch",
		"go", "kernel", "seed", "inputs", "gogc", "gomemlimit", "godebug", "goamd64", "goarm64",
		"goexperiment", "race", "pgo", "gcflags", "tags", "env", "counts",
	}
	// LineKeys are the keys on the settings line.
	LineKeys = slices.Concat(CodeKeys, Keys[3:], []string{Parents})
)

// Values has a value for each of Keys and LineKeys, and for "gomaxprocs" and "pkg". A value that is not known is empty.
type Values map[string]string

// Of describes a program that was built from a commit, and runs with env added to our
// environment. The caller adds what the program's file does not say, such as the seed.
func Of(program, commit string, env []string) (Values, error) {
	file, err := os.ReadFile(program)
	if err != nil {
		return nil, err
	}
	info, err := buildinfo.Read(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	built := buildSettings(info)
	return Values{
		"commit":       commit,
		"cpu":          cpuName(),
		"goos":         built["GOOS"],
		"goarch":       built["GOARCH"],
		"go":           info.GoVersion,
		"build":        fmt.Sprintf("%08x", crc32.ChecksumIEEE(file)),
		"gogc":         cmp.Or(Getenv(env, "GOGC"), "100"),
		"gomemlimit":   cmp.Or(Getenv(env, "GOMEMLIMIT"), "off"),
		"godebug":      cmp.Or(Getenv(env, "GODEBUG"), "none"),
		"gomaxprocs":   Getenv(env, "GOMAXPROCS"),
		"goamd64":      built["GOAMD64"],
		"goarm64":      built["GOARM64"],
		"goexperiment": cmp.Or(built["GOEXPERIMENT"], "none"),
		"race":         cmp.Or(built["-race"], "false"),
		"pgo":          filepath.Base(cmp.Or(built["-pgo"], "off")),
		"gcflags":      cmp.Or(built["-gcflags"], "none"),
		"tags":         cmp.Or(built["-tags"], "none"),
		"env":          cmp.Or(strings.Join(env, " "), "none"),
	}, nil
}

// AddWorkloads adds what solvers' results also depend on. inputs are the checksums of any grids from files.
func (s Values) AddWorkloads(kernel string, seed uint64, inputs, parents string) {
	s["kernel"] = kernel
	s["seed"] = fmt.Sprint(seed)
	s["inputs"] = inputs
	s[Parents] = parents
}

// Getenv returns a variable's last value in env, or else in our environment.
func Getenv(env []string, key string) string { return Last(append(os.Environ(), env...), key) }

// Last returns the value of the last KEY=VALUE in a list that has the key, or "".
func Last(list []string, key string) string {
	for _, setting := range slices.Backward(list) {
		if value, ok := strings.CutPrefix(setting, key+"="); ok {
			return value
		}
	}
	return ""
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

// Line returns the settings line.
func (s Values) Line() string {
	line := Prefix
	for _, key := range LineKeys {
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
func (s Values) Header() string {
	header := fmt.Sprintf("goos: %s\ngoarch: %s\npkg: %s\n", s["goos"], s["goarch"], cmp.Or(s["pkg"], Module+"/bench"))
	if s["cpu"] != "" {
		header += "cpu: " + s["cpu"] + "\n"
	}
	return header + s.Line()
}

// Procs returns the GOMAXPROCS of a program that has this value for it in its environment.
func Procs(value string) int {
	procs, err := strconv.Atoi(value)
	if err != nil || procs < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return procs
}

// ProcsSuffix returns what go test adds to a benchmark's name.
func ProcsSuffix(procs int) string {
	if procs == 1 {
		return ""
	}
	return fmt.Sprint("-", procs)
}
