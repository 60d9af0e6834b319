package gobench

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/cpu"
	"github.com/bfslab/bfslab/internal/lab/workload"
)

// A Package describes a package of the lab's benchmarks.
type Package struct {
	Path      string // as go test takes it at the top of the checkout
	Benchtime string // the default of -benchtime
	// What the names of its benchmarks have, level by level.
	Functions, Families []string
	Sizes               []int
	Solvers             []string
	// Examples are the patterns to suggest, for a package whose names have further levels.
	Examples []string
}

// Ladder describes the package at a path that runs every solver on every standard workload.
func Ladder(path, benchtime string) Package {
	p := Package{Path: path, Benchtime: benchtime, Functions: []string{"Fire", "Doors"}, Sizes: workload.Sizes}
	for _, family := range gen.Families() {
		p.Families = append(p.Families, family.Name)
	}
	for _, info := range impls.List() {
		p.Solvers = append(p.Solvers, info.Name)
	}
	return p
}

// Main is the body of a TestMain. It gives the results the lab's header, and sets
// the defaults that make a profile readable.
func Main(m *testing.M, p Package) {
	flag.Parse()
	benchtime := p.Benchtime
	if flagValue("cpuprofile") != "" {
		benchtime = "3s" // for enough samples
	}
	if wantsFineMemoryProfile() {
		flag.Set("test.memprofilerate", "256")
	}
	flag.Visit(func(f *flag.Flag) {
		if f.Name == "test.benchtime" {
			benchtime = f.Value.String()
		}
	})
	pattern := flagValue("bench")
	if pattern != "" {
		replaceHeader(p.Solvers)
	}
	flag.Set("test.benchtime", benchtime)
	status := m.Run()
	matchedNothing := pattern != "" && len(begun) == 0
	if status == 0 && matchedNothing {
		fmt.Print(p.hint(pattern))
	}
	if ranSolvers && flagValue("memprofile") != "" {
		trimMemoryProfile()
	}
}

// wantsFineMemoryProfile reports whether to sample far more allocations than Go does, whose one
// in 512 kB would often miss a bitset. That makes list several times slower, so it would
// spoil a CPU profile or a trace of the same run.
func wantsFineMemoryProfile() bool {
	isRateChosen := flagValue("memprofilerate") != "0"
	recordsTime := flagValue("cpuprofile") != "" || flagValue("trace") != ""
	return flagValue("memprofile") != "" && !isRateChosen && !recordsTime
}

var ranSolvers bool // benchmarks run one at a time

// KeepOnlySolversInMemoryProfile has Main trim the profile. A benchmark of anything but a solver would leave it empty.
func KeepOnlySolversInMemoryProfile() { ranSolvers = true }

// trimMemoryProfile drops all that no solver allocated. Most of that is package
// testing's, which compiles the -bench pattern again for each b.Run. It runs
// pprof, because importing pprof here would add it to users' go.sum.
func trimMemoryProfile() {
	path := flagValue("memprofile")
	if !filepath.IsAbs(path) {
		path = filepath.Join(flagValue("outputdir"), path)
	}
	if err := keepOnlySolvers(path); err != nil {
		fmt.Fprintln(os.Stderr, "The memory profile also holds the harness's allocations:", err)
	}
}

func keepOnlySolvers(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	trimmed, err := exec.Command("go", "tool", "pprof", "-proto", `-focus=Solver\)?\.(Escape|Treasure)$`, path).Output()
	if err != nil {
		return err
	}
	return os.WriteFile(path, trimmed, 0o666)
}

func flagValue(name string) string { return flag.Lookup("test." + name).Value.String() }

// replaceHeader prints the header that the bfslab command writes. benchstat
// compares nothing across two pkg lines, so every package of benchmarks names
// the same one. go test prints its header once, and testing.Benchmark discards it.
func replaceHeader(solvers []string) {
	flag.Set("test.benchtime", "1x")
	testing.Benchmark(func(*testing.B) {})
	printSettings(settings.Values.Header, solvers)
}

var described sync.Once

// printSettings describes this program in the results, unless it has done so already.
func printSettings(format func(settings.Values) string, solvers []string) {
	described.Do(func() {
		defer PauseMemoryProfile()()
		self, _ := os.Executable()
		values, err := settings.Of(self, settings.Commit(), nil)
		if err != nil {
			values = settings.Values{"goos": runtime.GOOS, "goarch": runtime.GOARCH}
		}
		values.AddWorkloads(cpu.Name(), workload.DefaultSeed, "", workload.LabParents().Setting(solvers))
		fmt.Print(format(values))
	})
}

var begun = map[string]bool{} // benchmarks run one at a time

// Begin starts every benchmark that has a b.Loop. With -cpu, go test takes the
// first sample of such a benchmark before it sets GOMAXPROCS, so Begin does that.
func Begin(b *testing.B) {
	first, _, _ := strings.Cut(flagValue("cpu"), ",")
	if procs, err := strconv.Atoi(strings.TrimSpace(first)); err == nil && !begun[b.Name()] {
		runtime.GOMAXPROCS(procs)
	}
	begun[b.Name()] = true
}

// SkipUnlessNamed skips a slow benchmark that the -bench pattern does not spell out.
func SkipUnlessNamed(b *testing.B) {
	name := strings.TrimPrefix(b.Name(), "Benchmark")
	if !IsNamed(name) {
		b.Skipf("it runs only with -bench %s", name)
	}
}

// IsNamed reports whether the -bench pattern spells out a name.
func IsNamed(name string) bool {
	return strings.Contains(strings.ToLower(flagValue("bench")), strings.ToLower(name))
}
