package main

import "strings"

// doors opens keyless doors, as many accepted solutions do. POJ sends none.
func doors(grid []string) string {
	if len(grid) < 2 || len(grid[0]) < 2 || len(grid) > 19 || len(grid[0]) > 19 {
		panic("POJ does not send this size")
	}
	all := strings.Join(grid, "")
	cols := len(grid[0])
	for _, symbol := range strings.Split("GABCDE", "") {
		if n := strings.Count(all, symbol); n > 1 || n == 0 && symbol == "G" {
			panic("POJ sends one treasure, and at most one door of each letter")
		}
	}
	start := strings.Index(all, "S")
	reached := map[int]bool{start: true}
	collected := map[byte]int{}
	for queue, stuck := []int{start}, 0; stuck < len(queue); queue = queue[1:] {
		at := queue[0]
		switch symbol := all[at]; {
		case symbol == 'G':
			return "YES"
		case 'a' <= symbol && symbol <= 'e':
			collected[symbol]++
		case 'A' <= symbol && symbol <= 'E':
			needed := strings.Count(all, string(symbol+'a'-'A'))
			if mistake == "any key opens" {
				needed = 1
			}
			if collected[symbol+'a'-'A'] < needed {
				if mistake != "forgets doors" {
					queue = append(queue, at)
					stuck = stuck + 1
				}
				continue
			}
		}
		stuck = 0
		for _, step := range []byte("UDLR") {
			row := at/cols + steps[step].row
			col := at%cols + steps[step].col
			if to := row*cols + col; row >= 0 && col >= 0 && row < len(grid) && col < cols && all[to] != 'X' && !reached[to] {
				reached[to] = true
				queue = append(queue, to)
			}
		}
	}
	return "NO"
}
