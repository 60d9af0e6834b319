package workload

import (
	"fmt"
	"strconv"
	"strings"
)

// A Size is a grid's rows and columns.
type Size struct{ Rows, Cols int }

// Square returns the size with two equal sides.
func Square(side int) Size { return Size{side, side} }

// ParseSize reads N or ROWSxCOLS.
func ParseSize(text string) (Size, error) {
	height, width, both := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !both {
		width = height
	}
	rows, badRows := strconv.Atoi(strings.TrimSpace(height))
	cols, badCols := strconv.Atoi(strings.TrimSpace(width))
	if badRows != nil || badCols != nil {
		return Size{}, fmt.Errorf("--size %q is neither N nor ROWSxCOLS", text)
	}
	return Size{rows, cols}, nil
}

// String returns the size as benchmark names have it.
func (s Size) String() string {
	if s.Rows == s.Cols {
		return strconv.Itoa(s.Rows)
	}
	return fmt.Sprintf("%dx%d", s.Rows, s.Cols)
}

// Cells returns the area.
func (s Size) Cells() float64 { return float64(s.Rows) * float64(s.Cols) }
