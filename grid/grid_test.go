package grid_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
)

func ExampleNewDoors() {
	g, err := grid.NewDoors(2, 4, []byte("SaAG"+"aXXB"))
	if err != nil {
		panic(err)
	}
	fmt.Println(g.Start(), g.Treasures(), g.Keys(), g.KeylessDoors())
	// Output: 0 [3] [2 0 0 0 0] B
}

func TestBadCells(t *testing.T) {
	fire := func(rows, cols int, cells string) error {
		_, err := grid.NewFire(rows, cols, []byte(cells))
		return err
	}
	doors := func(cells string) error { _, err := grid.NewDoors(1, len(cells), []byte(cells)); return err }
	_, terrain := grid.NewTerrain(1, 2, []byte(".J"))
	for want, err := range map[string]error{
		"at least 1":                       fire(0, 1, ""),
		"over the limit":                   fire(100_001, 1, ""),
		"100 million":                      fire(100_000, 1001, ""),
		"has 4 cells, not 3":               fire(2, 2, "J.."),
		"no runner":                        fire(1, 2, ".F"),
		"row 2, column 1: a second runner": fire(2, 2, "J.J."),
		`"\xff" is not`:                    fire(1, 2, "J\xff"),
		"no start":                         doors("G"),
		"a second start":                   doors("SS"),
		`"f" is not`:                       doors("Sf"),
		`"J" is not`:                       terrain,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryFireIsListed(t *testing.T) {
	cells := bytes.Repeat([]byte("F.#"), 3000)
	cells[4] = grid.Runner
	g, err := grid.NewFire(90, 100, cells)
	if err != nil || len(g.Fires()) != 3000 || g.Start() != 4 {
		t.Fatal("wrong fires or start, or", err)
	}
	for i, cell := range g.Fires() {
		if int(cell) != 3*i {
			t.Fatalf("fire %d is at %d", i, cell)
		}
	}
}
