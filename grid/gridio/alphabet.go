package gridio

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/internal/scan"
)

// An alphabet is the symbols of one format.
type alphabet struct {
	format   Format
	symbols  string // as the file has them
	meanings string // as package grid has them, in the same order
	foldable string // the symbols that may also be written in lower case
	plain    string // those that need no closer look, so never the start
	start    string
	legend   string
}

// An alphabets value is a set: bit i stands for alphabetList[i].
type alphabets uint8

const (
	pojSymbols alphabets = 1 << iota
	uvaSymbols
	bapcSymbols
	csesSymbols
	mapSymbols
	anyProblem = pojSymbols | uvaSymbols | bapcSymbols | csesSymbols
)

var alphabetList = [...]alphabet{
	{POJ, ".XSGabcdeABCDE", ".XSGabcdeABCDE", "XSG", ".XGabcdeABCDE", "S", "X . S G a-e A-E"},
	{UVa, ".#JF", ".#JF", "JF", ".#F", "J", "# . J F"},
	{BAPC, ".#@*", ".#JF", "", ".#*", "@", "# . @ *"},
	{CSES, ".#AM", ".#JF", "M", ".#M", "A", "# . A M"},
	{Map, ".GSE@OTW", "....####", "GSEOTW", ".@T", "", ". G S E @ O T W"},
}

func alphabetsOf(f Format) alphabets {
	if f == Single {
		f = UVa
	}
	for i, a := range alphabetList {
		if a.format == f {
			return 1 << i
		}
	}
	return anyProblem
}

var (
	// holding lists the alphabets in which a character is a symbol.
	holding [128]alphabets
	// meaning is a character's symbol in package grid, by alphabet.
	meaning [len(alphabetList)][128]byte
	// plainIn checks and translates the rows that hold only symbols which are
	// plain in every alphabet of a set, and so say nothing new about it.
	plainIn [mapSymbols + 1]scan.Alphabet
	// withStart is, by alphabet, its plain symbols and its start.
	withStart [len(alphabetList)]scan.Alphabet
)

func init() {
	for i, a := range alphabetList {
		for j, symbol := range []byte(a.symbols) {
			holding[symbol] |= 1 << i
			meaning[i][symbol] = a.meanings[j]
		}
		for _, symbol := range []byte(a.foldable) {
			holding[symbol|0x20] |= 1 << i
			meaning[i][symbol|0x20] = meaning[i][symbol]
		}
	}
	for i, a := range alphabetList {
		for _, symbol := range []byte(a.plain + a.start) {
			withStart[i].Add(symbol, meaning[i][symbol])
		}
	}
	for set := alphabets(1); set <= mapSymbols; set++ {
		for _, symbol := range []byte(set.first().plain) {
			if holding[symbol]&set == set && (set.decided() || symbol == grid.Floor || symbol == grid.FireWall) {
				plainIn[set].Add(symbol, meaning[set.index()][symbol])
			}
		}
	}
}

func (s alphabets) index() int       { return bits.TrailingZeros8(uint8(s)) }
func (s alphabets) first() *alphabet { return &alphabetList[s.index()] }
func (s alphabets) decided() bool    { return s&(s-1) == 0 }

// with returns the alphabets of s that hold r.
func (s alphabets) with(r rune) alphabets {
	if r >= rune(len(holding)) {
		return 0
	}
	return s & holding[r]
}

// likeliest picks an alphabet when a whole grid has not decided it.
func (s alphabets) likeliest() alphabets {
	if !s.decided() {
		s &^= pojSymbols // there was no S, G or X
	}
	return s & -s
}

// stray explains why r is not a symbol in any alphabet of s.
func (s alphabets) stray(r rune) string {
	var legends []string
	for i, a := range alphabetList {
		if s&(1<<i) != 0 {
			legends = append(legends, fmt.Sprintf("%s has %s", a.format, a.legend))
		}
	}
	known := strings.Join(legends, "; ")
	if r == 'a' && s&csesSymbols != 0 {
		return "'a' is a key in Doors, so it is never read as another case; write the CSES runner as 'A'"
	}
	if other := anyProblem.with(r); other != 0 {
		return fmt.Sprintf("%q is a symbol of the %s format, and formats cannot be mixed (%s); replace it, or check --format",
			r, other.first().format, known)
	}
	return fmt.Sprintf("%q is not a symbol of this format (%s); replace it", r, known)
}
