package gridio_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf16"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"pgregory.net/rapid"
)

func init() {
	// The command line, which is parsed later, may still override these.
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "3000")
	flag.Set("rapid.nofailfile", "true")
}

func TestAnyGridInAnyDisguiseReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format := rapid.SampledFrom([]gridio.Format{gridio.UVa, gridio.Single, gridio.BAPC, gridio.CSES, gridio.POJ}).Draw(t, "format")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var grids []grid.Grid
		for len(grids) == 0 || !format.OneCase() && random.IntN(2) == 0 {
			grids = append(grids, sample.Scattered(random, format.Problem(), 1+random.IntN(6), 1+random.IntN(40)))
		}
		var clean strings.Builder
		if err := gridio.WriteAll(&clean, format, grids...); err != nil {
			t.Fatal(err)
		}
		text := disguise(t, format, len(grids), clean.String())
		var input io.Reader = bytes.NewReader(text)
		if rapid.Bool().Draw(t, "a byte at a time") {
			input = iotest.OneByteReader(input)
		}
		if got, err := gridio.ReadAll(input, gridio.Options{}); err != nil || !sameGrids(got, grids) {
			t.Fatalf("%q gave other grids, or %v", text, err)
		}
	})
}

var dots = regexp.MustCompile(`\.\.+`)

func disguise(t *rapid.T, format gridio.Format, cases int, clean string) []byte {
	maybe := func(what string) bool { return rapid.Bool().Draw(t, what) }
	oneOf := func(what string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, what) }
	lines := strings.Split(strings.TrimSuffix(clean, "\n"), "\n")
	counted := format == gridio.UVa || format == gridio.BAPC
	switch {
	case counted && maybe("no count"):
		lines, counted = lines[1:], false
	case counted && maybe("count beside the size"):
		lines = append([]string{lines[0] + " " + lines[1]}, lines[2:]...)
	case format == gridio.POJ && maybe("no 0 0"):
		lines = lines[:len(lines)-1]
	}
	bare := cases == 1 && !counted && maybe("bare")
	if bare {
		lines = lines[1:]
	}

	separator := oneOf("separator", "", " ", "\t", ",", ";", ", ", "\u00a0")
	fold := !strings.ContainsAny(clean, "abcdeABCDE") && maybe("lower case")
	joinDots := !bare && maybe("ellipsis")
	for i, line := range lines {
		if unicode.IsDigit(rune(line[0])) {
			if separator != "" {
				lines[i] = strings.ReplaceAll(line, " ", separator) + separator
			}
			continue
		}
		if at := dots.FindStringIndex(line); joinDots && at != nil {
			line = line[:at[0]] + "…" + line[at[1]:]
		}
		if fold {
			line = strings.ToLower(line)
		}
		lines[i] = strings.Join(strings.Split(line, ""), separator)
	}
	fenced := maybe("fence")
	if fenced {
		lines = append(append([]string{"```text"}, lines...), "```")
	}
	if (fenced || !bare) && maybe("title") {
		lines = append([]string{"# Sample input:"}, lines...)
	}

	indent, trail := oneOf("indent", "", "  ", "\t", "\u00a0"), oneOf("trail", "", " ", "\t", "\u00a0")
	end := oneOf("line end", "\n", "\r\n", "\r", "\n\n", "\r\r\n", "\u2028", "\u0085")
	text := indent + strings.Join(lines, trail+end+indent) + oneOf("ending", end, "", end+"\x1a", "\x1a", end+"\x1a"+end)
	switch encoding := oneOf("encoding", "utf-8", "marked utf-8", "utf-16le", "utf-16be"); encoding {
	case "utf-8":
		return []byte(text)
	case "marked utf-8":
		return []byte("\ufeff" + text)
	default:
		order := map[string]binary.ByteOrder{"utf-16le": binary.LittleEndian, "utf-16be": binary.BigEndian}[encoding]
		encoded, _ := binary.Append(nil, order, utf16.Encode([]rune("\ufeff"+text)))
		return encoded
	}
}

// FuzzReader holds the reader to three things on any input: a refusal has a
// place and is safe to print; how the input arrives makes no difference; and
// what was read can be written and read back.
func FuzzReader(f *testing.F) {
	for _, path := range append(inputs(f, "forms"), inputs(f, "refused")...) {
		f.Add(mustRead(f, path))
	}
	f.Add([]byte("type octile\nheight 2\nwidth 2\nmap\n.@\nTG\n"))
	f.Add([]byte("```\n2 3\nA…\n#M.\n```\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		grids, err := gridio.ReadAll(bytes.NewReader(data), gridio.Options{})
		if refusal, ok := errors.AsType[*gridio.Error](err); err != nil && (!ok || refusal.Line < 1 || refusal.Column < 1) {
			t.Fatalf("an error with no place: %v", err)
		} else if ok && strings.ContainsFunc(err.Error(), unicode.IsControl) {
			t.Fatalf("a control character in %q", err)
		}
		slowly, slowErr := gridio.ReadAll(iotest.OneByteReader(bytes.NewReader(data)), gridio.Options{})
		if !sameGrids(slowly, grids) || fmt.Sprint(slowErr) != fmt.Sprint(err) {
			t.Fatalf("a byte at a time: %v; at once: %v", slowErr, err)
		}
		for _, g := range grids {
			var clean bytes.Buffer
			format := map[grid.Problem]gridio.Format{grid.ProblemFire: gridio.BAPC, grid.ProblemDoors: gridio.POJ, "": gridio.Map}[grid.ProblemOf(g)]
			if err := gridio.WriteAll(&clean, format, g); err != nil {
				t.Fatal(err)
			}
			if again, err := gridio.ReadAll(&clean, gridio.Options{}); err != nil || !sameGrids(again, []grid.Grid{g}) {
				t.Fatalf("written and read back, the grid differs, or %v", err)
			}
		}
	})
}
