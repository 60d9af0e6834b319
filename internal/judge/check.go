package judge

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/oracle"
)

// check compares output with the right answers word by word, as judges do. It
// returns the index of the first case that is wrong, and why, or an empty reason.
func check(format gridio.Format, f file, output []byte) (index int, reason string) {
	words := strings.Fields(string(output))
	if format == gridio.CSES {
		return 0, checkCSES(f[0].(*grid.Fire), words)
	}
	for i, g := range f {
		if i >= len(words) {
			return i, "the output ends before this case's answer"
		}
		if want := answer.Right(g).String(); words[i] != want {
			return i, fmt.Sprintf("expected %s, got %.30q", want, words[i])
		}
	}
	if len(words) > len(f) {
		return len(f) - 1, fmt.Sprintf("%.30q follows the last answer", words[len(f)])
	}
	return 0, ""
}

// checkCSES takes any safe path of at most rows×cols steps, as that judge does:
// it need not be the shortest.
func checkCSES(g *grid.Fire, words []string) (reason string) {
	want := answer.Treasure(answer.Right(g).OK).String() // YES or NO
	switch {
	case len(words) == 0:
		return "there is no output"
	case words[0] != want:
		return fmt.Sprintf("expected %s, got %.30q", want, words[0])
	case want == "NO" && len(words) > 1:
		return fmt.Sprintf("%.30q follows the answer", words[1])
	case want == "NO":
		return ""
	case len(words) == 1:
		return "the path's length is missing"
	}
	steps := strings.Join(words[2:], "")
	length, err := strconv.Atoi(words[1])
	if err != nil || length != len(steps) {
		return fmt.Sprintf("the length is given as %.30q, and the path has %d steps", words[1], len(steps))
	}
	if length > len(g.Cells()) {
		return "the path has more steps than the grid has cells"
	}
	if err := oracle.ReplayEscape(g, steps); err != nil {
		return "the path is not valid: " + err.Error()
	}
	return ""
}
