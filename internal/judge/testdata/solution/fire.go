package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

type node struct {
	point
	fire   bool
	step   byte
	before *node
}

var leftOver []*node

func fire(grid []string) string {
	var queue []*node
	var runner *node
	if mistake == "keeps the queue" {
		queue = leftOver
	}
	taken := make([][]bool, len(grid))
	for row, line := range grid {
		taken[row] = make([]bool, len(line))
		for col, symbol := range line {
			taken[row][col] = symbol != '.'
			if strings.ContainsRune("J@A", symbol) {
				runner = &node{point: point{row, col}}
			} else if strings.ContainsRune("F*M", symbol) && (mistake != "one fire" || len(queue) == 0) {
				queue = append(queue, &node{point: point{row, col}, fire: true})
			}
		}
	}
	if mistake == "needs a fire" {
		_ = queue[0]
	} else if mistake == "hangs without a fire" && len(queue) == 0 {
		time.Sleep(time.Minute)
	}
	if mistake == "fails from 30 rows" && len(grid) >= 30 && len(grid[0]) >= 4 {
		return "0"
	}
	queue = append(queue, runner)
	if mistake == "runner wins ties" {
		slices.Reverse(queue)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, step := range []byte("UDLR") {
			to := point{at.row + steps[step].row, at.col + steps[step].col}
			outside := to.row < 0 || to.col < 0 || to.row >= len(grid) || to.col >= len(grid[0])
			if outside && !at.fire && mistake == "nearest exit only" && escaped(at) != nearestExit(grid) {
				return "IMPOSSIBLE"
			} else if outside && !at.fire && (mistake != "must move first" || at != runner) {
				leftOver = queue[1:]
				return escaped(at)
			} else if !outside && !taken[to.row][to.col] {
				taken[to.row][to.col] = true
				queue = append(queue, &node{to, at.fire, step, at})
			}
		}
	}
	leftOver = nil
	if format == "cses" {
		return "NO"
	}
	return "IMPOSSIBLE"
}

func escaped(at *node) string {
	var path []byte
	for ; at.before != nil; at = at.before {
		path = append(path, at.step)
	}
	if mistake == "recurses" && len(path) > 300 {
		panic("stack overflow")
	}
	if mistake != "path backwards" {
		slices.Reverse(path)
	}
	switch {
	case format == "cses":
		return fmt.Sprintf("YES\n%d\n%s", len(path), path)
	case mistake == "16 bits":
		return fmt.Sprint(uint16(len(path) + 1))
	}
	return fmt.Sprint(" ", len(path)+1, "\r\n") // a judge ignores spacing
}

func nearestExit(grid []string) string {
	defer func(was string) { mistake = was }(mistake)
	mistake = ""
	grid = slices.Clone(grid)
	for i := range grid {
		grid[i] = strings.ReplaceAll(grid[i], "F", ".")
	}
	return fire(grid)
}
