// Package counts counts instructions, branches and cache misses, by the CPU's counters or in a simulator.
//
// Counts say why one program is slower than another. Instructions also repeat on a machine
// that is too noisy for timing, so a gate can rest on them.
//
// # From a subject to a result
//
// A [Subject] is anything that can be run for a given number of ops, in a new process.
// [BenchmarkSubjects] makes subjects of Go benchmarks, and package lab makes them of solvers.
// [Count] takes their samples, and [Files] turns those into results for package gate.
//
// A count is always a difference: a longer run less a shorter run, divided by the ops between
// them. That takes out the start of the process, and set-up that is done once. A run's total
// varies by a few hundred thousand instructions, so ops that are too few beside that, or beside a
// long set-up, are counted again in greater number.
//
// Two sides that differ by more than the threshold are counted three to six times (stop.go),
// since a map's seed alone can move a count by tens of percent. Two sides that agree are counted once.
//
// # The sources
//
// Hardware counters (hardware_linux.go) are real, and absent from most virtual machines. valgrind's
// cachegrind (cachegrind.go) runs nearly anywhere, repeats, and knows each line of the source. But it is fifty
// times slower, and its misses are those of a simple model.
//
// To make its counts repeat, the simulator leaves out what varies from run to run:
//
//   - The garbage collector, the memory profiler, and the runtime's search for free pages.
//   - Functions with under 0.05% of the instructions.
//   - In a subject that allocates nothing, the runtime's functions with under 0.5%.
//   - Misses so rare that they may come from the measuring: under 0.0001 a cell, or one in a million instructions.
//
// # Do the early ops stand for the rest?
//
// The simulator has time for only some early ops of a Go benchmark, run alone. A trial (trial.go)
// checks natively that these cost what the ops of an ordinary run do:
//
//   - If an op costs over 1.2 times as much in the ordinary run, or that factor differs by 1.2 between the
//     sides, the benchmark has a late cost. Then, or if it reports no time, all the ops of an ordinary run are counted.
//   - If an op's time differs by a factor of 1.5 when the benchmark runs alone, it depends on another benchmark, and is refused.
//   - So is a benchmark whose work does not grow with b.N, that go test cannot run alone, or whose
//     work may be done by another process, which the simulator does not follow.
package counts
