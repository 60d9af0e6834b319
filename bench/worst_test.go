package bench

import (
	"bytes"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/auto"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/internal/lab/gobench"
	"github.com/bfslab/bfslab/internal/lab/worker"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

var worstFile = flag.String("worst", "", "a file for the grid that BenchmarkWorst finds")

// BenchmarkWorst mutates grids towards auto's lowest speed over singlepass's, for
// as long as -benchtime says. One op is one mutation.
func BenchmarkWorst(b *testing.B) {
	gobench.SkipUnlessNamed(b)
	for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
		b.Run("problem="+string(problem)+"/sides=33to256", func(b *testing.B) { searchWorst(b, problem, 33, 256) })
		b.Run("problem="+string(problem)+"/sides=257to1000", func(b *testing.B) { searchWorst(b, problem, 257, 1000) })
	}
}

func searchWorst(b *testing.B, problem grid.Problem, least, most int) {
	gobench.Begin(b)
	const generation = 150 // mutations before a new start
	random, kinds := rand.New(rand.NewPCG(1, 1)), sample.AwkwardGrids(problem)
	var pair timedPair
	var current, worst grid.Grid
	currentRatio, worstRatio := 0.0, math.Inf(1)
	for n := 0; b.Loop(); n++ {
		var next grid.Grid
		if side := least + random.IntN(most-least+1); n%generation != 0 {
			next = mutated(random, current)
		} else if currentRatio = math.Inf(1); random.IntN(3) == 0 {
			next = sample.CloseCall(random, problem, side, side)[1]
		} else {
			next = kinds[random.IntN(len(kinds))].Make(side)
		}
		// A low ratio may be noise, so it must hold when measured again.
		if pair.ratio(b, next, 3) >= currentRatio {
			continue
		}
		if ratio := pair.ratio(b, next, 9); ratio < currentRatio {
			current, currentRatio = next, ratio
		}
		if current == next && currentRatio < worstRatio {
			if ratio := pair.ratio(b, next, 40); ratio < worstRatio {
				worst, worstRatio = next, ratio
			}
		}
	}
	b.ReportMetric(pair.ratio(b, worst, 100), "worst-speedup")
	b.ReportMetric(float64(len(worst.Cells())), "cells")
	if *worstFile != "" {
		if err := os.WriteFile(*worstFile, []byte(sample.Text(worst)), 0o666); err != nil {
			b.Fatal(err)
		}
	}
}

type timedPair struct {
	plain singlepass.Solver
	auto  auto.Solver
}

// ratio returns auto's speed over singlepass's, from each one's best of some turns.
func (d *timedPair) ratio(b *testing.B, g grid.Grid, turns int) float64 {
	if got, want := answer.From(&d.auto, g), answer.From(&d.plain, g); got != want {
		b.Fatalf("auto says %v, and singlepass %v\n%s", got, want, sample.Text(g))
	}
	repeats := 1 + 20_000/len(g.Cells())
	plain, auto := math.Inf(1), math.Inf(1)
	for range turns {
		plain = min(plain, timeSolves(&d.plain, g, repeats))
		auto = min(auto, timeSolves(&d.auto, g, repeats))
	}
	return plain / auto
}

var minTime = sync.OnceValue(func() time.Duration { return worker.MinTime(worker.ClockTick()) })

// timeSolves returns the seconds for some solves. It repeats them if they are too quick for the clock.
func timeSolves(solver answer.Solver, g grid.Grid, solves int) float64 {
	enough := minTime()
	start := time.Now()
	for batches := 1.0; ; batches++ {
		for range solves {
			answer.From(solver, g)
		}
		if elapsed := time.Since(start); elapsed >= enough {
			return elapsed.Seconds() / batches
		}
	}
}

// mutated returns g with one rectangle changed, and its start moved now and then.
func mutated(random *rand.Rand, g grid.Grid) grid.Grid {
	problem, rows, cols := grid.ProblemOf(g), g.Rows(), g.Cols()
	cells, symbols := slices.Clone(g.Cells()), map[grid.Problem]string{grid.ProblemFire: "J..##F", grid.ProblemDoors: "S...XXXGabAB"}[problem]
	start := bytes.IndexByte(cells, symbols[0])
	cells[start] = grid.Floor
	span := func(length, near int) (from, end int) {
		size := 1 + random.IntN(1+length>>random.IntN(7))
		from = min(max(near+(random.IntN(2*length)-length)>>random.IntN(5), 0), length-1)
		return from, min(from+size, length)
	}
	top, bottom := span(rows, start/cols)
	left, right := span(cols, start%cols)
	symbol, percent, shift := symbols[1+random.IntN(len(symbols)-1)], 100>>max(random.IntN(9)-3, 0), random.IntN(len(cells))
	copies := random.IntN(3) == 0
	for y := top; y < bottom; y++ {
		for i := y*cols + left; i < y*cols+right; i++ {
			if copies {
				cells[i] = cells[(i+shift)%len(cells)]
			} else if random.IntN(100) < percent {
				cells[i] = symbol
			}
		}
	}
	if random.IntN(8) == 0 {
		start = top*cols + left
	}
	cells[start] = symbols[0]
	return sample.Make(problem, rows, cols, cells)
}
