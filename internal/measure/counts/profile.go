package counts

import (
	"bytes"
	"context"
	"math"

	"github.com/google/pprof/profile"
)

// Profile simulates the subject, and returns the counts of one op as a pprof file, with
// a sample type for each of Events. It has no callers: the simulator records none.
func (s *Subject) Profile(ctx context.Context) ([]byte, error) {
	lines, err := s.simulate(ctx)
	if err != nil {
		return nil, err
	}
	return lines.profile()
}

func (l Lines) profile() ([]byte, error) {
	mapping := &profile.Mapping{ID: 1, HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	p := &profile.Profile{Mapping: []*profile.Mapping{mapping}, DefaultSampleType: Events[0]}
	p.Comments = []string{"Simulated, with " + Model}
	for _, event := range Events {
		p.SampleType = append(p.SampleType, &profile.ValueType{Type: event, Unit: "count"})
	}
	for line, counts := range l {
		id := uint64(len(p.Sample) + 1)
		function := &profile.Function{ID: id, Name: line.Function, Filename: line.File}
		location := &profile.Location{ID: id, Mapping: mapping, Line: []profile.Line{{Function: function, Line: int64(line.Number)}}}
		sample := &profile.Sample{Location: []*profile.Location{location}}
		for _, n := range counts {
			sample.Value = append(sample.Value, int64(max(math.Round(n), 0)))
		}
		p.Function = append(p.Function, function)
		p.Location = append(p.Location, location)
		p.Sample = append(p.Sample, sample)
	}
	var file bytes.Buffer
	err := p.Compact().Write(&file)
	return file.Bytes(), err
}
