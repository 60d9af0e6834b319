// Repeat solves the first grid of a file some times, and does nothing else, so
// that an emulator can count one solve as the difference between two runs.
//
//	repeat SOLVER TIMES < GRID
package main

import (
	"fmt"
	"log"
	"os"
	"strconv"

	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/reference/answer"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: repeat SOLVER TIMES < GRID")
	}
	solver := must(impls.New(os.Args[1]))
	g := must(gridio.ReadAll(os.Stdin, gridio.Options{}))[0]
	var got answer.Answer
	for range must(strconv.Atoi(os.Args[2])) {
		got = answer.From(solver, g)
	}
	fmt.Println(got)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
