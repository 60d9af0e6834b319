package benchfile

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/bfslab/bfslab/internal/benchfile/settings"
	"golang.org/x/perf/benchfmt"
)

// Format returns f in the Go benchmark format, with the configuration and the
// names that go test gives. A result with no pkg gets that of ./bench.
func (f *File) Format(values settings.Values) []byte {
	out := bytes.NewBufferString(values.Header())
	writer := benchfmt.NewWriter(out) // a buffer takes anything
	byUnitAndKey := func(a, b *benchfmt.UnitMetadata) int {
		return cmp.Or(cmp.Compare(a.Unit, b.Unit), cmp.Compare(a.Key, b.Key))
	}
	for _, line := range slices.SortedFunc(maps.Values(f.Units), byUnitAndKey) {
		writer.Write(line)
	}
	for _, result := range f.Results {
		procs := settings.Procs(cmp.Or(result.GetConfig(procsKey), values["gomaxprocs"]))
		name := string(result.Name) + settings.ProcsSuffix(procs)
		line := &benchfmt.Result{Name: benchfmt.Name(name), Iters: result.Iters, Values: result.Values}
		if pkg := result.GetConfig("pkg"); pkg != "" {
			SetPackage(line, pkg)
		}
		writer.Write(line)
	}
	if f.HasNoiseFloor {
		fmt.Fprintf(out, noiseLine+"\n", 100*f.NoiseFloor)
	}
	if f.Incomplete != "" {
		fmt.Fprintln(out, interruptedPrefix, f.Incomplete)
	} else {
		fmt.Fprintln(out, passLine)
	}
	return out.Bytes()
}

// Declare adds a line such as "Unit text-B assume=exact" to f.
func (f *File) Declare(unit, key, value string) {
	if f.Units == nil {
		f.Units = benchfmt.UnitMetadataMap{}
	}
	name := benchfmt.UnitMetadataKey{Unit: unit, Key: key}
	f.Units[name] = &benchfmt.UnitMetadata{UnitMetadataKey: name, OrigUnit: unit, Value: value}
}
