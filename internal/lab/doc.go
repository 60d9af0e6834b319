// Package lab measures solvers on workloads. It is what bench, versus, count and profile do, unless they are given --bench.
//
// # From flags to samples
//
// A solver is never measured in the command's own process, which also holds the generator,
// the statistics and their garbage. It runs in a worker: a small program that is handed grids,
// solves them on request, checks each answer, and reports the time. [Prepare] makes a worker
// for each side, and returns [Solvers], which has a method for each way to measure:
//
//	Bench          the solvers against each other, in paired rounds (bench.go, rounds.go)
//	Time           old against new, in many layouts, through package sampling (versus.go)
//	Subjects       instructions and misses, through package counts (counts.go)
//	EachWorkload   anything else, such as the profiles of package profiles
//
// Each gives benchfmt results, under the names that go test -bench gives them. So benchstat and
// the report read either kind of file.
//
// # Which code is measured
//
// Inside a checkout of the lab, the worker is built from that checkout, as go test would build
// it. So an edit is measured without installing bfslab again. Elsewhere bfslab serves as its own
// worker (serve.go), and needs no Go. A user's solver, or an old revision, needs a worker that is
// built in a module which cannot import our internal packages, and in which nothing may be left.
// So bfslab carries the source of package worker, and has the go tool compile it as package
// main, in a folder of that module which does not exist (builder.go).
//
// # Paired rounds
//
// A machine's speed changes from one millisecond to the next. So solvers take turns of about
// that length, in random order. Whatever slows the machine for longer falls on all alike, and
// cancels in the ratio of two samples.
//
//   - A turn is at least one grid. Where the clock is coarse, as on Windows, it lasts 20 of its ticks.
//   - A solver's turns in a round add up to one sample: about 40 ms, or one op if that is longer.
//   - A solver that allocates keeps its turn for about four collections, or its rival would pay for them.
//   - Fast solvers get new buffers in each round, so that their place in memory does not bias the result.
//   - One workload is in memory at a time, as under go test.
//   - One solver runs twice in each round, which shows the noise: singlepass if it takes part, or else the last.
//
// # The packages below this one
//
//	workload   the grids that a benchmark solves, their right answers, and its name
//	worker     the worker's code
//	client     starts a worker and talks to it; refuses a solver that cheats or hangs
//	profiles   takes pprof profiles in a worker, and reads them back
//	ladder     arranges results by workload and solver, and sets each solver against its parent
//	gobench    the same workloads under go test -bench, with no worker
package lab
