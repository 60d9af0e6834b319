// Package textenc reads text that Windows tools have saved.
package textenc

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf16"
	"unicode/utf8"
)

// NewReader returns r as UTF-8 without a byte-order mark. It knows UTF-16 by
// its mark, or by a zero byte in the first character. It never waits for more
// input than it needs, so it can read from a terminal.
func NewReader(r io.Reader) io.Reader { return &sniffer{source: r} }

type sniffer struct{ source, decoded io.Reader }

func (s *sniffer) Read(p []byte) (int, error) {
	if s.decoded == nil {
		s.decoded = sniff(s.source)
	}
	return s.decoded.Read(p)
}

func sniff(r io.Reader) io.Reader {
	head := make([]byte, 3)
	n, err := io.ReadFull(r, head[:2])
	if string(head[:n]) == "\xef\xbb" {
		var more int
		more, err = io.ReadFull(r, head[2:])
		n += more
	}
	if err == io.ErrUnexpectedEOF {
		err = io.EOF
	}
	if err != nil {
		r = failed{err}
	}
	head = head[:n]
	whole := io.MultiReader(bytes.NewReader(head), r)
	switch {
	case string(head) == "\xef\xbb\xbf":
		return r
	case string(head) == "\xff\xfe":
		return newUTF16(r, binary.LittleEndian)
	case string(head) == "\xfe\xff":
		return newUTF16(r, binary.BigEndian)
	case n == 2 && head[0] != 0 && head[1] == 0:
		return newUTF16(whole, binary.LittleEndian)
	case n == 2 && head[0] == 0 && head[1] != 0:
		return newUTF16(whole, binary.BigEndian)
	}
	return whole
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

type utf16Reader struct {
	source  *bufio.Reader
	order   binary.ByteOrder
	decoded bytes.Buffer
	err     error
}

func newUTF16(r io.Reader, order binary.ByteOrder) io.Reader {
	return &utf16Reader{source: bufio.NewReader(r), order: order}
}

func (u *utf16Reader) Read(p []byte) (int, error) {
	for u.err == nil && (u.decoded.Len() == 0 || u.source.Buffered() >= 2 && u.decoded.Len() < len(p)) {
		u.decodeOne()
	}
	if u.decoded.Len() == 0 {
		return 0, u.err
	}
	return u.decoded.Read(p)
}

// decodeOne writes U+FFFD for half a character, so that nothing is lost unseen.
func (u *utf16Reader) decodeOne() {
	unit, err := u.source.Peek(2)
	if u.err = err; err != nil {
		if len(unit) > 0 && unit[0] == 0x1a { // a DOS end-of-file byte, added without regard to the encoding
			u.decoded.WriteByte(unit[0])
		} else if len(unit) > 0 {
			u.decoded.WriteRune(utf8.RuneError)
		}
		return
	}
	r, size := rune(u.order.Uint16(unit)), 2
	if utf16.IsSurrogate(r) {
		if both, err := u.source.Peek(4); err == nil {
			if r = utf16.DecodeRune(r, rune(u.order.Uint16(both[2:]))); r != utf8.RuneError {
				size = 4
			}
		}
	}
	u.decoded.WriteRune(r)
	u.source.Discard(size)
}
