package oldnew

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	list := func(words string) (all []*string) {
		for word := range strings.FieldsSeq(words) {
			all = append(all, &word)
		}
		return all
	}
	identify := func(word *string) (name, pkg string) { return path.Base(*word), path.Dir(*word) }
	for _, c := range []struct{ old, new, want string }{
		{"a/X b/X", "b/X a/X", "[a/X a/X][b/X b/X]"},
		{"a/X a/Y", "a/Y a/Z", "[a/X ][a/Y a/Y][ a/Z]"},
		{"a/X b/X", "a/X c/X", "[a/X a/X][b/X c/X]"},
		{"a/A a/X b/B b/X", "d/X d/B c/X c/A", "[a/A c/A][a/X c/X][b/B d/B][b/X d/X]"},
		{"a/X", "b/X c/X", "[a/X ][ b/X][ c/X]"},
		{"a/X b/X", "c/X", "[a/X ][b/X ][ c/X]"},
	} {
		got := ""
		for _, pair := range Match(list(c.old), list(c.new), identify) {
			var words [2]string
			for side, word := range pair.Both() {
				if word != nil {
					words[side] = *word
				}
			}
			got += fmt.Sprint(words)
		}
		if got != c.want {
			t.Errorf("%s against %s: got %s", c.old, c.new, got)
		}
	}
}
