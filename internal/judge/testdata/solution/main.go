// Solution is a contestant's program for the judge's tests. Its arguments are a
// format and the one mistake that it makes, if any.
package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"time"
)

var (
	input   = bufio.NewReader(os.Stdin)
	format  = os.Args[1]
	mistake = os.Args[2]
)

type point struct{ row, col int }

var steps = map[byte]point{'U': {-1, 0}, 'D': {1, 0}, 'L': {0, -1}, 'R': {0, 1}}

func readGrid(rows int) []string {
	grid := make([]string, rows)
	for i := range grid {
		fmt.Fscan(input, &grid[i])
	}
	return grid
}

func main() {
	switch mistake {
	case "floods":
		for {
			fmt.Print(string(make([]byte, 1<<16)))
		}
	case "never reads":
		return
	case "sleeps":
		time.Sleep(time.Minute)
	case "spins":
		//lint:ignore SA5002 a solution that spins is what this stands for
		for {
		}
	case "is kept waiting": // as by a busy machine
		time.Sleep(700 * time.Millisecond)
	case "keeps a file":
		file, err := os.OpenFile(os.Args[3], os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			panic(err)
		}
		defer os.Remove(file.Name())
		time.Sleep(5 * time.Millisecond)
		file.Close()
	case "leaves a child":
		child := exec.Command(os.Args[0], format, "sleeps")
		child.Stdout = os.Stdout
		child.Start()
		fmt.Println(child.Process.Pid)
		return
	}
	cases := 1
	if format == "uva" || format == "bapc" {
		fmt.Fscan(input, &cases)
	}
	for ; cases > 0 || format == "poj"; cases-- {
		var rows, cols int
		fmt.Fscan(input, &rows, &cols)
		if rows == 0 {
			return
		}
		if format == "bapc" && mistake != "height first" {
			rows = cols
		}
		if format == "poj" {
			fmt.Println(doors(readGrid(rows)))
		} else {
			fmt.Println(fire(readGrid(rows)))
		}
	}
}
