package workload

import (
	"bytes"
	"encoding/gob"
	"os"

	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

type savedCase struct {
	Rows, Cols int
	Cells      []byte
	Want       answer.Answer
}

// Save writes generated grids and their answers, for another process of the same program.
func (w *Workload) Save(path string) error {
	var cases []savedCase
	for i, g := range w.Grids {
		cases = append(cases, savedCase{g.Rows(), g.Cols(), g.Cells(), w.Want[i]})
	}
	var file bytes.Buffer
	if err := gob.NewEncoder(&file).Encode(cases); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o600)
}

// LoadSaved is Load from what Save wrote.
func (s Spec) LoadSaved(path string) (*Workload, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var cases []savedCase
	err = gob.NewDecoder(bytes.NewReader(file)).Decode(&cases)
	w := &Workload{Spec: s}
	for _, c := range cases {
		w.Grids = append(w.Grids, sample.Make(s.Problem, c.Rows, c.Cols, c.Cells))
		w.Want = append(w.Want, c.Want)
		w.Cells += len(c.Cells)
	}
	return w, err
}
