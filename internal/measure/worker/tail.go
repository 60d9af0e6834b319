package worker

import "regexp"

// tail keeps the end of what a worker writes, however much a solver prints.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const kept = 64 << 10
	if t.text = append(t.text, p...); len(t.text) > 2*kept {
		t.text = append(t.text[:0], t.text[len(t.text)-kept:]...)
	}
	return len(p), nil
}

// lastWords starts at the runtime's report of a crash, if there is one.
func (t *tail) lastWords() string {
	if at := regexp.MustCompile(`panic: |fatal error: |runtime: goroutine stack`).FindIndex(t.text); at != nil {
		return string(t.text[at[0]:])
	}
	return string(t.text[max(len(t.text)-1000, 0):])
}
