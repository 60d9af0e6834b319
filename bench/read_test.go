package bench

import (
	"bytes"
	"sync"
	"testing"

	"github.com/bfslab/bfslab/gen"
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/lab/gobench"
)

// endless repeats its text for ever, so that one Reader serves a whole benchmark.
type endless struct{ text, rest []byte }

func (e *endless) Read(p []byte) (int, error) {
	if len(e.rest) == 0 {
		e.rest = e.text
	}
	n := copy(p, e.rest)
	e.rest = e.rest[n:]
	return n, nil
}

// cleanCases returns one 1000×1000 case of each terrain, with nothing around them.
func cleanCases(b *testing.B, format gridio.Format) (text []byte, cases int) {
	var grids []grid.Grid
	for index, family := range gen.Families() {
		if family.Stress {
			continue
		}
		g, err := gen.Series{Family: family.Name, Rows: 1000, Cols: 1000, Seed: 1}.Grid(format.Problem(), index)
		if err != nil {
			b.Fatal(err)
		}
		grids = append(grids, g)
	}
	var file bytes.Buffer
	if err := gridio.WriteAll(&file, format, grids...); err != nil {
		b.Fatal(err)
	}
	text = file.Bytes()[bytes.Index(file.Bytes(), []byte("1000 1000")):]
	return bytes.TrimSuffix(text, []byte("0 0\n")), len(grids)
}

// BenchmarkRead reads and checks clean text, beside bytes.Count over the same bytes.
func BenchmarkRead(b *testing.B) {
	for _, format := range []gridio.Format{gridio.UVa, gridio.BAPC, gridio.POJ} {
		b.Run("format="+string(format), func(b *testing.B) {
			load := sync.OnceValues(func() ([]byte, int) { return cleanCases(b, format) })
			b.Run("impl=count", func(b *testing.B) {
				gobench.Begin(b)
				text, cases := load()
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if lines := bytes.Count(text, []byte{'\n'}); lines != 1001*cases {
						b.Fatal(lines, "lines")
					}
				}
			})
			b.Run("impl=reader", func(b *testing.B) {
				gobench.Begin(b)
				text, cases := load()
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				reader := gridio.NewReader(&endless{text: text}, gridio.Options{})
				for b.Loop() {
					for range cases {
						g, err := reader.Read()
						if err != nil {
							b.Fatal(err)
						}
						reader.Recycle(g)
					}
				}
			})
		})
	}
}
