package gridio

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"github.com/bfslab/bfslab/grid/internal/scan"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	bufferSize = 64 << 10
	// maxLine leaves ten bytes a cell for the longest row and its separators.
	maxLine      = 1 << 20
	dosEndOfFile = 0x1a
)

// source cuts the input into lines. It reads no further than the line asked
// for, so that a case can be answered while the next is still being typed.
type source struct {
	input   io.Reader
	buffer  []byte
	unread  []byte // the end of buffer
	err     error  // from input, once unread is all that is left
	line    int    // the number of lines read
	afterCR bool   // a line feed that comes next ends no new line
	ended   bool   // a DOS end-of-file byte has been passed
	midLine bool   // that byte cut the last line short, and its rest comes next
}

// decoded returns input as UTF-8. Text that starts in ASCII has no byte-order
// mark, so it skips the decoder, whose copying adds half to the time of reading.
func decoded(input io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(input)
	first, err := buffered.Peek(1)
	if err != nil || first[0] < utf8.RuneSelf {
		return buffered, err
	}
	return transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)), nil
}

// fill reads once more, and reports whether that could be tried.
func (s *source) fill() bool {
	if s.buffer == nil && s.err == nil {
		s.input, s.err = decoded(s.input)
	}
	if s.err != nil {
		return false
	}
	if len(s.unread) >= len(s.buffer)/2 {
		s.buffer = make([]byte, max(bufferSize, 2*len(s.buffer)))
	}
	kept := copy(s.buffer, s.unread)
	n, err := io.ReadAtLeast(s.input, s.buffer[kept:], 1)
	s.unread, s.err = s.buffer[:kept+n], err
	return true
}

func (s *source) finishLineEnd() {
	if s.afterCR && (len(s.unread) > 0 || s.fill() && len(s.unread) > 0) && s.unread[0] == '\n' {
		s.unread = s.unread[1:]
	}
	s.afterCR = false
}

// plainRow is the fast path. If the next line is exactly len(dst) symbols of
// alphabet, it translates them into dst and moves on. Otherwise it leaves the
// line for nextLine.
func (s *source) plainRow(dst []byte, alphabet *scan.Alphabet) bool {
	s.finishLineEnd()
	for checked := 0; len(s.unread) <= len(dst); {
		rest := s.unread[checked:]
		checked = len(s.unread)
		if bytes.IndexByte(rest, '\n') >= 0 || bytes.IndexByte(rest, '\r') >= 0 || !s.fill() {
			return false
		}
	}
	end := s.unread[len(dst)]
	if end != '\n' && end != '\r' || s.ended || !alphabet.Translate(dst, s.unread[:len(dst)]) {
		return false
	}
	s.unread, s.afterCR = s.unread[len(dst)+1:], end == '\r'
	s.line++
	return true
}

// lineEnds are the ways to end a line, beside CR LF.
var lineEnds = []string{"\n", "\r", "\u0085", "\u2028", "\u2029"}

var mayEndLine = [256]bool{0: true, '\n': true, '\r': true, dosEndOfFile: true, 0x85: true, 0xa8: true, 0xa9: true}

// nextLine returns the next line without its end, valid until the next call.
// At the end of the input the error is io.EOF.
func (s *source) nextLine() ([]byte, error) {
	s.finishLineEnd()
	for i := 0; ; i++ {
		for i == len(s.unread) {
			if s.fill() {
				continue
			}
			if i == 0 || s.err != io.EOF {
				return nil, s.err
			}
			return s.cut(i, 0)
		}
		if i > maxLine {
			return nil, position{s.line + 1,
				1}.refuse("this line is over 1 MB long, and a row has at most 100,000 cells; is it a grid file, with its line ends?")
		}
		if !mayEndLine[s.unread[i]] {
			continue
		}
		if s.unread[i] == 0 && !s.ended {
			return nil, position{s.line + 1, i + 1}.refuse("this is a zero byte, which text does not have; save the file as UTF-8")
		}
		if s.unread[i] == dosEndOfFile {
			line, err := s.cut(i, 1)
			s.ended, s.midLine = true, true
			return line, err
		}
		for _, end := range lineEnds {
			if start := i + 1 - len(end); start >= 0 && string(s.unread[start:i+1]) == end {
				s.afterCR = end == "\r"
				return s.cut(start, len(end))
			}
		}
	}
}

// cut takes a line of n bytes and its end from the input.
func (s *source) cut(n, end int) ([]byte, error) {
	line := s.unread[:n]
	s.unread = s.unread[n+end:]
	if !s.midLine {
		s.line++
	}
	s.midLine = false
	if s.ended && len(bytes.Trim(line, " \t\x00")) > 0 {
		return nil, position{s.line, 1}.refuse(`data follows the DOS end-of-file byte '\x1a'; remove the byte, or the data`)
	} else if s.ended {
		return nil, nil
	}
	return line, nil
}
