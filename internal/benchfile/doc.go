// Package benchfile reads, writes and groups results in Go's benchmark format. It knows nothing of grids or solvers.
//
// Whatever measures makes benchfmt results, and whatever judges or reports reads them. So a
// run of go test and a run of bfslab give the same kind of [File], and benchstat reads both.
//
//	text ── Read ──> File ── By(keys).Group ──> a Benchmark for each name, with its samples by unit
//	NewResult, Add ──> File ── Format ──> text
//
// # Reading
//
// x/perf's reader takes clean lines, and passes over the rest in silence. That suits a person who
// looks at the table, but not a gate: an empty file, or a run that crashed half-way, would pass. So
// [Read] puts a parser in front of it (parser.go). That takes the output of go test as people really
// have it, with a CI system's time stamps, as -json, or with a benchmark's log between a name and its numbers.
// It refuses a run that failed, and notes a run that was cut off and each result that it had to leave out.
//
// # Writing
//
// A file has only go test's own configuration lines, spelt as go test spells them, since benchstat
// compares nothing across a line that differs. The commit and all other settings go on one line that benchstat
// passes over (package settings). Read turns that line back into configuration, which is where the lab's
// first two formats have them. So files of all three formats look alike once they are read.
//
// Units are held as benchfmt tidies them: sec/op for ns/op. values.go names those that the lab reports.
// Package stats has the statistics on samples.
package benchfile
