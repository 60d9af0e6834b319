package scan

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bfslab/bfslab/internal/cpu/guard"
)

func TestOthers(t *testing.T) {
	guard.EverySet(t, func(t *testing.T, random *rand.Rand) {
		const longest = 200
		known := NewKnown('.', '#')
		known.Add('A')
		memory, room := guard.Pages(t, 1), guard.Values[int32](t, longest, true)
		for n := range longest {
			for i, src := range guard.Placements(memory, n) {
				guard.Scramble(random, src, []string{"F\x00\xae\xff", "...###/\"F\xa3Aa"}[min(i, 1)])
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
	guard.EverySet(t, func(t *testing.T, random *rand.Rand) {
		from, to := guard.Pages(t, 1), guard.Pages(t, 1)
		for n := 1; n < 140; n++ {
			for i, src := range guard.Placements(from, n) {
				dst := guard.Placements(to, n)[i]
				guard.Scramble(random, src, ".#*")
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
