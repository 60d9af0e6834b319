package counts

import (
	"bytes"
	"fmt"
	"math"

	"github.com/google/pprof/profile"
)

// Profile returns a simulated count as a pprof file, with a sample type for each of Events, and says how many
// ops it holds. It has no callers: the simulator records none. A solver's profile has one op. A benchmark's has
// all that were counted: pprof's values are whole numbers, and a line may run in only a few of its ops.
func (s *Subject) Profile() (file []byte, ops int, err error) {
	ops = 1
	if s.Cells == 0 {
		ops = s.Ops.Len()
	}
	file, err = s.samples[0].lines.profile(ops)
	return file, ops, err
}

func (l Lines) profile(ops int) ([]byte, error) {
	mapping := &profile.Mapping{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	p := &profile.Profile{Mapping: []*profile.Mapping{mapping}, DefaultSampleType: Events[0]}
	p.Comments = []string{"Simulated, with " + Model, fmt.Sprint("Ops: ", ops)}
	for _, event := range Events {
		p.SampleType = append(p.SampleType, &profile.ValueType{Type: event, Unit: "count"})
	}
	for line, counts := range l {
		id := uint64(len(p.Sample) + 1)
		function := &profile.Function{ID: id, Name: line.Function, Filename: line.File}
		location := &profile.Location{ID: id, Mapping: mapping, Line: []profile.Line{{Function: function, Line: int64(line.Number)}}}
		sample := &profile.Sample{Location: []*profile.Location{location}}
		for _, n := range counts {
			sample.Value = append(sample.Value, int64(max(math.Round(n*float64(ops)), 0)))
		}
		p.Function = append(p.Function, function)
		p.Location = append(p.Location, location)
		p.Sample = append(p.Sample, sample)
	}
	var file bytes.Buffer
	err := p.Compact().Write(&file)
	return file.Bytes(), err
}
