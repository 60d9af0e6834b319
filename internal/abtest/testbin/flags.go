package testbin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"github.com/bfslab/bfslab/internal/lists"
)

// The flags of go test, by what becomes of them here.
var (
	switches     = strings.Fields("benchmem failfast fullpath short v")
	valueFlags   = strings.Fields("benchtime blockprofilerate count cpu memprofilerate mutexprofilefraction parallel run shuffle skip timeout")
	refusedFlags = strings.Fields(`artifacts blockprofile c coverprofile cpuprofile exec fuzz fuzzminimizetime fuzztime
		json list memprofile mutexprofile o outputdir trace`)
	buildFlags = strings.Fields(`a asan asmflags buildmode buildvcs compiler cover covermode coverpkg gccgoflags gcflags
		installsuffix ldflags linkshared mod modcacherw modfile msan n overlay p pgo pkgdir race tags toolexec trimpath vet work x`)
)

// Flags are the user's flags for a test binary.
type Flags struct {
	known   []string      // go test's, each as -test.name=value; the last of a name counts
	others  []string      // the package's, as they were typed
	timeout time.Duration // for one benchmark
	cpus    []int         // the values of -cpu
}

// ParseFlags takes a -bench pattern, the words of GOFLAGS and the arguments after "--" as go test would.
// It refuses a flag that cannot be honoured.
func ParseFlags(pattern string, goFlags, args []string) (f Flags, err error) {
	f.known = []string{"-test.run=^$", "-test.paniconexit0", "-test.benchmem", "-test.bench=" + pattern}
	// The rest of GOFLAGS is for the go tool.
	words := slices.Concat(lists.Filter(goFlags, IsTestFlag), args)
	for len(words) > 0 {
		words, err = f.take(words[0], words[1:])
		if err != nil {
			return f, err
		}
	}
	if count := cmp.Or(f.value("count"), "1"); count != "1" {
		return f, fmt.Errorf("-count=%s cannot be honoured, after -- or in GOFLAGS: bfslab chooses the number of runs; -benchtime sets their length", count)
	}
	f.cpus, err = parseCPUs(f.value("cpu"))
	if err != nil {
		return f, err
	}
	f.timeout, err = time.ParseDuration(cmp.Or(f.value("timeout"), "10m"))
	if err != nil {
		return f, fmt.Errorf("-timeout: %w", err)
	}
	if f.timeout <= 0 { // to go test, that means no limit
		f.timeout = 1000 * time.Hour
	}
	return f, nil
}

func parseCPUs(list string) (cpus []int, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		cpu, err := strconv.Atoi(word)
		if err != nil || cpu < 1 {
			return nil, fmt.Errorf("-cpu takes whole numbers from 1 up, not %q", word)
		}
		cpus = append(cpus, cpu)
	}
	return cpus, nil
}

// IsTestFlag reports whether a word is a flag that go test passes to the tests.
func IsTestFlag(word string) bool {
	return slices.Contains(slices.Concat(switches, valueFlags, refusedFlags), flagName(word))
}

// IsBuildFlag reports whether a word is a flag with which go test builds.
func IsBuildFlag(word string) bool { return slices.Contains(buildFlags, flagName(word)) }

// take adds the flag that starts with word, and returns the words after it.
func (f *Flags) take(word string, rest []string) ([]string, error) {
	name := flagName(word)
	_, value, hasValue := strings.Cut(word, "=")
	switch {
	case name == "args":
		f.others = append(f.others, rest...)
		return nil, nil
	case name == "" && f.others == nil:
		return nil, fmt.Errorf("%q is no test flag; packages go before --", word)
	case name == "bench":
		return nil, errors.New("-bench cannot be honoured after --; give the pattern to --bench")
	case slices.Contains(refusedFlags, name):
		return nil, fmt.Errorf("-%s cannot be honoured, after -- or in GOFLAGS: bfslab runs the benchmarks many times, and reads what they print", name)
	case name == "C":
		return nil, errors.New("-C is a build flag, and cannot be honoured after --; run bfslab in that folder")
	case slices.Contains(buildFlags, name):
		return nil, fmt.Errorf("-%s is a build flag, and cannot be honoured after --; put it in GOFLAGS, as -name=value", name)
	case slices.Contains(switches, name):
		value = cmp.Or(value, "true")
	case !slices.Contains(valueFlags, name):
		f.others = append(f.others, word)
		return rest, nil
	case !hasValue && len(rest) == 0:
		return nil, fmt.Errorf("-%s needs a value", name)
	case !hasValue:
		value = rest[0]
		rest = rest[1:]
	}
	f.known = append(f.known, "-test."+name+"="+value)
	return rest, nil
}

// flagName returns "cpu" for -cpu, --cpu=2 or -test.cpu, and "" for a word that is no flag.
func flagName(word string) string {
	if !strings.HasPrefix(word, "-") {
		return ""
	}
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	return strings.TrimPrefix(name, "test.")
}

// value returns the value of one of go test's flags, or "".
func (f Flags) value(name string) string { return settings.Last(f.known, "-test."+name) }
