// Package textenc reads text that Windows tools have saved.
package textenc

import (
	"bufio"
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns r as UTF-8 without a byte-order mark. It never waits for
// more input than it needs, so it can read from a terminal.
func NewReader(r io.Reader) io.Reader { return &reader{source: bufio.NewReader(r)} }

type reader struct {
	source  *bufio.Reader
	decoded io.Reader
}

func (r *reader) Read(p []byte) (int, error) {
	if r.decoded == nil {
		head, err := r.source.Peek(2)
		if len(head) == 0 {
			return 0, err
		}
		r.decoded = r.source // plain text is most of what is read, and is not copied again
		if zero := bytes.IndexByte(head, 0); zero >= 0 || head[0] >= 0xef {
			unmarked := transform.Transformer(transform.Nop)
			if len(head) == 2 && head[0] != head[1] && zero >= 0 { // UTF-16 with no mark starts with half a zero
				unmarked = unicode.UTF16(unicode.Endianness(zero == 1), unicode.IgnoreBOM).NewDecoder()
			}
			r.decoded = transform.NewReader(r.source, dosEnd{unicode.BOMOverride(unmarked)})
		}
	}
	return r.decoded.Read(p)
}

// dosEnd drops a last, lone DOS end-of-file byte, which copy adds even to UTF-16.
type dosEnd struct{ transform.Transformer }

func (d dosEnd) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	if atEOF && string(src) == "\x1a" {
		return 0, 1, nil
	}
	return d.Transformer.Transform(dst, src, atEOF)
}
