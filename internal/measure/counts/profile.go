package counts

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/google/pprof/profile"
)

// Profile returns the lines as a pprof file, with a sample type for each of
// Events. It has no callers: the simulator records none.
func (l Lines) Profile() ([]byte, error) {
	mapping := &profile.Mapping{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	p := &profile.Profile{Mapping: []*profile.Mapping{mapping}, DefaultSampleType: Events[0]}
	p.Comments = []string{"Simulated, with " + Model}
	for _, event := range Events {
		p.SampleType = append(p.SampleType, &profile.ValueType{Type: event, Unit: "count"})
	}
	var function *profile.Function
	for _, line := range slices.SortedFunc(maps.Keys(l), func(a, b Line) int {
		return cmp.Or(cmp.Compare(a.Function, b.Function), cmp.Compare(a.File, b.File), cmp.Compare(a.Number, b.Number))
	}) {
		if function == nil || function.Name != line.Function || function.Filename != line.File {
			function = &profile.Function{ID: uint64(len(p.Function) + 1), Name: line.Function, Filename: line.File}
			p.Function = append(p.Function, function)
		}
		location := &profile.Location{ID: uint64(len(p.Location) + 1), Mapping: mapping}
		location.Line = []profile.Line{{Function: function, Line: int64(line.Number)}}
		sample := &profile.Sample{Location: []*profile.Location{location}}
		for _, n := range l[line] {
			sample.Value = append(sample.Value, int64(max(math.Round(n), 0)))
		}
		p.Location, p.Sample = append(p.Location, location), append(p.Sample, sample)
	}
	var file bytes.Buffer
	err := p.Write(&file)
	return file.Bytes(), err
}
