package child

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
)

// The fields of Linux's /proc/PID/stat, counted from the field after the name.
const (
	faultsField    = 7
	firstTimeField = 11
)

// stat returns nothing on systems without Linux's /proc.
func stat(path string) (fields [firstTimeField + 4]int64, ok bool) {
	text, _ := os.ReadFile(path)
	words := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
	for i := range min(len(fields), len(words)) {
		fields[i], _ = strconv.ParseInt(words[i], 10, 64)
	}
	return fields, len(words) >= len(fields)
}

// PageFaults returns how many a running process has had, or NaN.
func PageFaults(pid int) float64 {
	fields, ok := stat(fmt.Sprintf("/proc/%d/stat", pid))
	if !ok {
		return math.NaN()
	}
	return float64(fields[faultsField])
}
