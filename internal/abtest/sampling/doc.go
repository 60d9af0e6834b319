// Package sampling takes the times of two builds, until package gate can judge them.
//
// # The layout is the sample
//
// Where the linker happens to put a loop changes its speed by several percent, and no
// repeating removes that: two builds of equal code can differ by 12%, every time. So a
// [Versus] links both sides again and again, each time with the functions in a new random
// order, and takes one sample from each such layout (versus.go).
//
// Samples are taken up to a checkpoint. There the stopping rule (stop.go) says which rows
// need more, and only those go on to the next. When none does, the gate gives its verdicts,
// once. It is told the number of checkpoints, since each look is a chance of a false alarm.
//
// # Programs that take turns
//
// [Versus.InTurns] is for a caller who can time both sides itself, in turns so short that the
// machine's noise cancels (turns.go). Its checkpoints are at 12, 24 and 48 layouts. A row stops
// once each unit has a verdict, and the change in time is known to within 2.5% or an eighth of itself.
//
// # Go benchmarks
//
// [Versus.Benchmarks] aims at the verdict that many runs of go test -bench would give
// (benchmarks.go). Only such an ordinary run is sure to measure what the author meant, since an
// op may depend on the ops before it, or on another benchmark. But ordinary runs are long, and
// so too noisy to resolve a few percent. Short runs add the precision, where they agree:
//
//  1. Each side gets six ordinary runs, in turns. Names, and units other than the time, come only from such runs.
//  2. A time is decided once its interval lies wholly inside the threshold, or wholly beyond it.
//  3. Any other benchmark gets short runs (short.go): alone, for about 4 ms, or up to 50 ms if it
//     allocates, in 12 to 48 layouts. They count only if they agree with the ordinary runs. On each side
//     an op must take within 25% of some ordinary run's, and the change must lie in the ordinary runs' interval.
//  4. If they disagree, or are no more precise, or the benchmark cannot run alone, it gets 12 and then 24
//     ordinary runs, and goes back to step 2. So does a benchmark with another unit that is undecided.
//
// Short runs cannot see a cost that starts late, such as a cache that fills up. Ordinary runs
// hint at one if they look slower while the short runs lie in the lowest quarter of their
// interval. The short runs may then still find the benchmark slower, but they cannot clear it.
package sampling
