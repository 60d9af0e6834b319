package scan

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/internal/testenv"
)

func TestOthers(t *testing.T) {
	testenv.EverySet(t, func(t *testing.T, random *rand.Rand) {
		const longest = 200
		known := NewKnown('.', '#')
		known.Add('A')
		memory, room := testenv.Pages(t, 1), testenv.Values[int32](t, longest, true)
		for n := range longest {
			for i, src := range testenv.Placements(memory, n) {
				testenv.Scramble(random, src, []string{"F\x00\xae\xff", "...###/\"F\xa3Aa"}[min(i, 1)])
				var want []int32
				for at, b := range src {
					if b != '.' && b != '#' && b != 'A' {
						want = append(want, int32(at))
					}
				}
				dst := room[longest-n:]
				if got := dst[:known.Others(dst, src)]; !slices.Equal(got, want) {
					t.Fatalf("Others(%q) = %v, want %v", src, got, want)
				}
			}
		}
	})
}

func TestTranslate(t *testing.T) {
	var alphabet Alphabet
	alphabet.Add('.', '.')
	alphabet.Add('#', '#')
	alphabet.Add('*', 'F')
	testenv.EverySet(t, func(t *testing.T, random *rand.Rand) {
		from, to := testenv.Pages(t, 1), testenv.Pages(t, 1)
		for n := 1; n < 140; n++ {
			for i, src := range testenv.Placements(from, n) {
				dst := testenv.Placements(to, n)[i]
				testenv.Scramble(random, src, ".#*")
				if !alphabet.Translate(dst, src) || !bytes.Equal(dst, bytes.ReplaceAll(src, []byte("*"), []byte("F"))) {
					t.Fatalf("Translate(%q) gave %q", src, dst)
				}
				stray := byte(random.Uint32())
				src[random.IntN(n)] = stray
				if got, want := alphabet.Translate(dst, src), alphabet.to[stray] != 0; got != want {
					t.Fatalf("Translate(%q) = %v, want %v", src, got, want)
				}
			}
		}
	})
}
