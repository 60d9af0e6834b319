package race

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/bfslab/bfslab/impls/internal/buffer"
	"github.com/bfslab/bfslab/impls/internal/kernel"
	"github.com/bfslab/bfslab/impls/internal/tiled/thin"
)

// A tile is the part of a window, or of two joined ones, that seeds may lie in.
const (
	shortTile = kernel.WindowWords - 2*kernel.Margin // words
	tallTile  = 2*kernel.WindowWords - 2*kernel.Margin
)

// windows races on the planes, a round at a time.
//
// In a round each racer ignores the other, and at its end drops the cells that
// are taken. That is exact, because the runner can use a cell just where they
// are nearer to it than every fire: fire that could cut their shortest path
// would reach its end no later.
type windows struct {
	planes
	frontier [2]frontier // by racer
	// While a racer moves, its new frontier is in the plane Front. noted has a bit
	// for each word of the plane whose right half, or the left half of the word to
	// its right, holds some. Its words that are not 0 are in notes.
	noted  []uint64
	notes  []int32
	played []kernel.Visit // spare memory for short visits
}

// A frontier is the visits that will move it.
type frontier struct {
	short, tall []kernel.Visit // a tall tile takes two
	cells       int            // at least
	state       uint8          // of all their blocks together
}

func (w *windows) reset(t thin.Text, start point) {
	w.planes.reset(t, start)
	w.frontier[fire].clear()
	w.frontier[runner].clear()
	w.noted = buffer.Resize(w.noted, w.Plane/64+3)
	clear(w.noted)
	w.notes = w.notes[:0]
}

// play moves a racer through one round.
func (w *windows) play(who int) {
	f := &w.frontier[who]
	short, tall := f.short, f.tall
	w.Advance(tall)
	w.Advance(short)
	f.short, w.played = w.played, short
	f.clear()
	for i := 1; i < len(tall); i += 2 {
		upper, lower := &tall[i-1], &tall[i]
		at := int(upper.At)
		w.note(at-w.Strip, uint64(upper.Footprint[0])|uint64(lower.Footprint[0])<<8)
		w.note(at, uint64(upper.Footprint[1])|uint64(lower.Footprint[1])<<8)
		w.note(at+w.Strip, uint64(upper.Footprint[2])|uint64(lower.Footprint[2])<<8)
	}
	for i := range short {
		// Most of these leave one small cluster, which is a tile as it stands.
		v := &short[i]
		for rest := uint(v.Footprint[0]) | uint(v.Footprint[1])<<8 | uint(v.Footprint[2])<<16; rest != 0; {
			first := uint(bits.TrailingZeros(rest)) & 31
			side := rest & (0xff << (first &^ 7))
			word := int(v.At) + int(first/8-1)*w.Strip + int(first%8)
			if rest ^= side; side>>first < 1<<shortTile {
				w.gatherShort(f, word)
			} else {
				w.note(word, uint64(side>>first))
			}
		}
	}
	w.cover(f)
}

func (f *frontier) clear() { f.short, f.tall, f.cells, f.state = f.short[:0], f.tall[:0], 0, 0 }

// note records new frontier in the tile columns of some words, from word on.
func (w *windows) note(word int, words uint64) {
	if words == 0 {
		return
	}
	i := uint(word) / 64
	pair := w.noted[i : i+2]
	if pair[0] == 0 {
		w.notes = append(w.notes, int32(i))
	}
	pair[0] |= words << (word & 63)
	if more := words >> 1 >> (^word & 63); more != 0 {
		w.notes = append(w.notes, int32(i+1))
		pair[1] |= more
	}
}

// cover empties the plane Front into a racer's visits. Each tile starts at the
// highest frontier that is left nearby, so a diagonal front takes one tile a
// strip, where fixed tiles would take two.
func (w *windows) cover(f *frontier) {
	noted := w.noted
	for _, note := range w.notes {
		i := int(note)
		if i > 0 && noted[i-1]>>(64-tallTile) != 0 {
			i--
		}
		for ; i <= int(note) || noted[i] != 0; i++ {
			words, next := noted[i], noted[i+1]
			for words != 0 {
				first := bits.TrailingZeros64(words) & 63
				if (words>>first|next<<1<<(^first&63))&(1<<tallTile-1<<shortTile) == 0 {
					w.gatherShort(f, 64*i+first)
				} else {
					w.gatherTall(f, 64*i+first)
				}
				words &^= (1<<tallTile - 1) << first
				next &^= (1<<tallTile - 1) >> 1 >> (^first & 63)
			}
			noted[i], noted[i+1] = 0, next
		}
	}
	w.notes = w.notes[:0]
}

// gatherShort moves the tile whose top left word is given from Front to a new
// visit, and packs its window.
func (w *windows) gatherShort(f *frontier, word int) {
	f.state |= w.packWindow(int32(word - kernel.Margin))
	front := w.Words[kernel.Front*w.Plane+word:]
	left, right := (*[shortTile]uint64)(front), (*[shortTile]uint64)(front[w.Strip:])
	a, b := takeMiddle(&left[0], &right[0]), takeMiddle(&left[1], &right[1])
	if a|b == 0 { // another tile has them
		return
	}
	f.short = extend(f.short, 1)
	v := &f.short[len(f.short)-1]
	v.At, v.Seeds[kernel.Margin], v.Seeds[kernel.Margin+1] = int32(word-kernel.Margin), a, b
	f.cells += bits.OnesCount64(a | b)
}

func (w *windows) gatherTall(f *frontier, word int) {
	f.tall = extend(f.tall, 2)
	pair := (*[2]kernel.Visit)(f.tall[len(f.tall)-2:])
	pair[0].At, pair[1].At = int32(word-kernel.Margin), int32(word+tallTile/2)
	f.state |= w.packWindow(pair[0].At) | w.packWindow(pair[1].At)
	front := w.Words[kernel.Front*w.Plane+word:]
	f.cells += takeTall(pair, (*[tallTile]uint64)(front), (*[tallTile]uint64)(front[w.Strip:]))
}

// takeTall fills in a tall tile's seeds, and returns no more than their number.
func takeTall(pair *[2]kernel.Visit, left, right *[tallTile]uint64) (cells int) {
	var all uint64
	take := func(seeds *uint64, i int) {
		*seeds = takeMiddle(&left[i], &right[i])
		all = bits.RotateLeft64(all, 7) | *seeds
	}
	upper, lower := &pair[0].Seeds, &pair[1].Seeds
	take(&upper[3], 0)
	take(&upper[4], 1)
	take(&upper[5], 2)
	take(&upper[6], 3)
	take(&upper[7], 4)
	take(&lower[0], 5)
	take(&lower[1], 6)
	take(&lower[2], 7)
	take(&lower[3], 8)
	take(&lower[4], 9)
	return bits.OnesCount64(all)
}

// extend adds n visits. Seeds outside a tile are never written, so they stay 0.
func extend(visits []kernel.Visit, n int) []kernel.Visit {
	return slices.Grow(visits, n)[:len(visits)+n]
}

// takeMiddle takes the middle 32 columns out of two words that lie side by side.
func takeMiddle(left, right *uint64) uint64 {
	a, b := *left, *right
	*left, *right = a&kernel.LeftHalf, b^b&kernel.LeftHalf
	return a ^ (a^b)&kernel.LeftHalf
}

// cellsOf yields the cells of some visits, in the windows that have all of a state.
func (w *windows) cellsOf(f *frontier, state uint8) iter.Seq[point] {
	return func(yield func(point) bool) {
		for _, visits := range [2][]kernel.Visit{f.short, f.tall} {
			for i := range visits {
				v := &visits[i]
				if w.packWindow(v.At)&state != state {
					continue
				}
				corner := w.corner(int(v.At))
				for j, word := range &v.Seeds {
					for ; word != 0; word &= word - 1 {
						bit := bits.TrailingZeros64(word)
						y := j*wordRows + bit/16
						if !yield(point{corner.y + y, corner.x + wordCols/2 + (bit^8)%16*2 + y&1}) {
							return
						}
					}
				}
			}
		}
	}
}

// depthOnRamps returns how far beyond the border the runner has come: 0 on an
// exit, and -1 where they are still inside.
func (w *windows) depthOnRamps() int {
	depth := -1
	if f := &w.frontier[runner]; f.state&hasRamp != 0 {
		for at := range w.cellsOf(f, hasRamp) {
			depth = max(depth, w.beyond(at))
		}
	}
	return depth
}

// isTaken reports whether a cell of colour 0, in a visit's window, has been reached.
func (w *windows) isTaken(at point) bool {
	word, bit := w.locate(at)
	return w.plane(kernel.Taken)[word]&bit != 0
}
