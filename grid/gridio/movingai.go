package gridio

import (
	"strconv"
	"strings"

	"github.com/bfslab/bfslab/grid"
)

func (l *line) isMapHeader() bool {
	words := l.words()
	return len(words) == 2 && (words[0] == "type" && identifier.MatchString(words[1]) ||
		strings.EqualFold(words[0], "type") && strings.EqualFold(words[1], "octile"))
}

// readMap reads a Moving AI map, whose "type" line is the current line.
func (r *Reader) readMap() (grid.Grid, error) {
	at := r.current.start()
	if r.options.Format != "" && r.options.Format != Map {
		return nil, at.refuse("this is a Moving AI map, not the " + string(r.options.Format) + " format; leave out --format")
	}
	r.alphabets, r.finished = mapSymbols, true
	size := map[string]int{}
	for {
		if err := r.readFilledLine(); err != nil {
			return nil, err
		}
		words := strings.FieldsFunc(strings.ToLower(r.current.String()), isSeparator)
		if len(size) == 2 && len(words) == 1 && words[0] == "map" {
			return r.readSized(at, size["height"], size["width"])
		}
		if len(words) == 2 && (words[0] == "height" || words[0] == "width") {
			_, repeated := size[words[0]]
			if n, err := strconv.Atoi(words[1]); err == nil && !repeated {
				size[words[0]] = n
				continue
			}
		}
		return nil, r.current.start().refuse(`a map's header is the lines "type octile", "height H", "width W" and "map", but here is ` +
			r.current.excerpt())
	}
}
