// Package abtest sets the old code of any Go benchmark against its new code. It is what
// versus, count and profile do when they are given --bench. It knows nothing of grids or solvers.
//
// The aim is the verdict that many runs of go test -bench would give, on a second checkout of
// the old commit and on the working tree. And a pass is only for what was judged: whatever
// could not be measured becomes a refusal, which forbids exit status 0.
//
// # The steps of versus --bench
//
//  1. build.NewSides checks the old commit out in a scratch folder.
//  2. [Prepare] builds each package's test binary on both sides, and notes what else the sides differ in.
//  3. [Benchmarks.Time] drops the packages that the edit cannot have changed, and makes a first ordinary
//     run of the rest. That shows which benchmarks there are. It pairs them by name (find.go).
//  4. Package sampling links both sides again in random layouts, and runs them in turns
//     until its stopping rule is content.
//  5. Package gate turns the samples into verdicts, which the command prints.
//
// count --bench has [Benchmarks.Subjects] in step 3, and package counts in step 4.
//
// # The packages below this one
//
//	oldnew     a value for each side, and the pairing of benchmarks
//	build      the two source trees, and the programs that are built from them
//	testbin    runs a test binary, and reads what it prints
//	sampling   takes times, and decides when there are enough
//	counts     takes counts of instructions, likewise
//	gate       the verdicts, and the rules for units
//	child      starts programs that can be stopped with all their children
//
// Package lab measures solvers with the same packages. The dependency never runs the other way.
package abtest
