package impls

import (
	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/impls/auto"
	"github.com/bfslab/bfslab/impls/beeline"
	"github.com/bfslab/bfslab/impls/bitboard"
	"github.com/bfslab/bfslab/impls/bitset"
	"github.com/bfslab/bfslab/impls/branchfree"
	"github.com/bfslab/bfslab/impls/chanqueue"
	"github.com/bfslab/bfslab/impls/dynamic"
	"github.com/bfslab/bfslab/impls/flat"
	"github.com/bfslab/bfslab/impls/forkjoin"
	"github.com/bfslab/bfslab/impls/generic"
	"github.com/bfslab/bfslab/impls/hashset"
	"github.com/bfslab/bfslab/impls/list"
	"github.com/bfslab/bfslab/impls/reuse"
	"github.com/bfslab/bfslab/impls/ring"
	"github.com/bfslab/bfslab/impls/rowfill"
	"github.com/bfslab/bfslab/impls/runskip"
	"github.com/bfslab/bfslab/impls/singlepass"
	"github.com/bfslab/bfslab/impls/slice"
	"github.com/bfslab/bfslab/impls/stamps"
	"github.com/bfslab/bfslab/impls/tiles"
	"github.com/bfslab/bfslab/impls/twopass"
	"github.com/bfslab/bfslab/impls/unrolled"
)

// table is the one list of solvers. Tests, benchmarks, reports and the command
// line all read it.
var table = []struct {
	name, parent, idea string
	new                func() Solver
}{
	{"list", "", "the classic: a linked list for a queue", func() Solver { return new(list.Solver) }},
	{"slice", "list", "the queue is a slice", func() Solver { return new(slice.Solver) }},
	{"reuse", "slice", "the queue is kept, and has no append", func() Solver { return new(reuse.Solver) }},
	{"ring", "reuse", "the queue wraps round", func() Solver { return new(ring.Solver) }},
	{"generic", "ring", "the queue is a type parameter", func() Solver { return new(generic.Solver) }},
	{"dynamic", "ring", "the queue is behind an interface", func() Solver { return new(dynamic.Solver) }},
	{"chanqueue", "ring", "the queue is a channel", func() Solver { return new(chanqueue.Solver) }},
	{"hashset", "ring", "the visited set is a map", func() Solver { return new(hashset.Solver) }},
	{"bitset", "ring", "the visited set has a bit for a cell", func() Solver { return new(bitset.Solver) }},
	{"stamps", "ring", "visited cells hold the search's number", func() Solver { return new(stamps.Solver) }},
	{"forkjoin", "ring", "goroutines share each wide level", func() Solver { return new(forkjoin.Solver) }},
	{"flat", "ring", "flat indices on a padded copy", func() Solver { return new(flat.Solver) }},
	{"unrolled", "flat", "no neighbour loop, and a sliding queue", func() Solver { return new(unrolled.Solver) }},
	{"singlepass", "unrolled", "separate frontiers, and doors by letter", func() Solver { return new(singlepass.Solver) }},
	{"twopass", "singlepass", "fire first; Doors floods for each letter", func() Solver { return new(twopass.Solver) }},
	{"branchfree", "singlepass", "no branch on whether a cell is free", func() Solver { return new(branchfree.Solver) }},
	{"rowfill", "singlepass", "one addition floods a row (Doors)", func() Solver { return new(rowfill.Solver) }},
	{"bitboard", "singlepass", "a grid up to 32×32 stays in registers", func() Solver { return new(bitboard.Solver) }},
	{"tiles", "singlepass", "bit-parallel steps in 64×64 windows", func() Solver { return new(tiles.Solver) }},
	{"runskip", "tiles", "a thin frontier skips its corridor", func() Solver { return new(runskip.Solver) }},
	{"beeline", "runskip", "straight lines prove the answer (Fire)", func() Solver { return new(beeline.Solver) }},
	{"auto", "singlepass", "picks one of the others for each grid", func() Solver { return new(auto.Solver) }},
}

// traits has a line for the few solvers that have any.
var traits = map[string]Traits{
	"singlepass": {IsControl: true},
	"rowfill":    {Only: grid.ProblemDoors},
	"bitboard":   {MaxSide: 32},
	"beeline":    {Only: grid.ProblemFire},
	"auto":       {IsMix: true},
}
