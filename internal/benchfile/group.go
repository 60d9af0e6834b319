package benchfile

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/perf/benchproc"
)

// A Grouping says which results are samples of the same benchmark.
type Grouping struct{ projection *benchproc.Projection }

// By groups results by benchproc's keys: ".fullname", ".name", a part of the
// name such as "/size", or a configuration key such as "pkg".
func By(keys ...string) Grouping {
	quoted := make([]string, len(keys))
	for i, key := range keys {
		quoted[i] = strconv.Quote(key)
	}
	projection, err := new(benchproc.ProjectionParser).Parse(strings.Join(quoted, ","), nil)
	if err != nil {
		panic(err) // quoted keys always parse
	}
	return Grouping{projection}
}

// A Benchmark is the samples of one group, in the order of the files.
type Benchmark struct {
	Key     benchproc.Key // equal within one Grouping
	Results []*benchfmt.Result
	Units   []string // in the order first seen
	Samples map[string][]float64
}

// Group returns the benchmarks in files, in the order first seen.
func (g Grouping) Group(files ...*File) (all []*Benchmark) {
	byKey := map[benchproc.Key]*Benchmark{}
	for _, f := range files {
		for _, result := range f.Results {
			key := g.projection.Project(result)
			if byKey[key] == nil {
				byKey[key] = &Benchmark{Key: key, Samples: map[string][]float64{}}
				all = append(all, byKey[key])
			}
			b := byKey[key]
			b.Results = append(b.Results, result)
			for _, v := range result.Values {
				if b.Samples[v.Unit] == nil {
					b.Units = append(b.Units, v.Unit)
				}
				b.Samples[v.Unit] = append(b.Samples[v.Unit], v.Value)
			}
		}
	}
	return all
}

// Get returns the benchmark's value for one of its Grouping's keys, or "".
func (b *Benchmark) Get(key string) string {
	for _, field := range b.Key.Projection().Fields() {
		if field.Name == key {
			return b.Key.Get(field)
		}
	}
	return ""
}

// Label returns the value of the first key, and key=value for the others that are not omitted.
func (b *Benchmark) Label(omitted ...string) string {
	fields := b.Key.Projection().Fields()
	label := b.Key.Get(fields[0])
	for _, field := range fields[1:] {
		if value := b.Key.Get(field); value != "" && !slices.Contains(omitted, field.Name) {
			label += " " + field.Name + "=" + value
		}
	}
	return label
}
