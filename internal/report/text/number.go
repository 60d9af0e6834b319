package text

import (
	"math"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/internal/abtest/gate"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Number writes three significant digits, with no exponent. A whole number, or a number from 100 up,
// is written in full, with commas between the thousands. An unknown number is a dash.
func Number(x float64) string {
	if math.IsNaN(x) {
		return "-"
	}
	const rounding = 1e-12 // of arithmetic, which must not make a whole number look otherwise
	decimals := 0
	if math.Abs(x-math.Round(x)) > rounding*math.Abs(x) {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(math.Abs(x), 'e', 2, 64), 64)
		decimals = min(max(2-int(math.Floor(math.Log10(rounded))), 0), 9)
	}
	return english.Sprintf("%.*f", decimals, x)
}

var english = message.NewPrinter(language.English)

// Amount is Number in the multiple of a unit that suits it: a time in seconds, or
// a size in bytes. The value of any other unit stands alone.
func Amount(x float64, unit string) string {
	var names []string
	switch measured, _, _ := strings.Cut(unit, "/"); {
	case math.IsNaN(x):
	case strings.HasSuffix("-"+measured, "-sec") && gate.IsTime(unit):
		x = x * 1e9
		names = []string{"ns", "µs", "ms", "s"}
	case strings.HasSuffix("-"+measured, "-B"):
		names = []string{"B", "kB", "MB", "GB"}
	}
	for len(names) > 1 && math.Abs(x) >= 999.5 {
		x = x / 1000
		names = names[1:]
	}
	if names == nil {
		return Number(x)
	}
	return Number(x) + " " + names[0]
}

// Percent writes a fraction as a percentage.
func Percent(fraction float64) string { return strings.TrimPrefix(Change(fraction), "+") }

// Change is Percent with a sign, unless it rounds to zero.
func Change(fraction float64) string { return gate.FormatChange(fraction) }
