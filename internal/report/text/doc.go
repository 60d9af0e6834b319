// Package text turns results into words: numbers, tables, verdicts and sentences.
//
// The terminal, the HTML page and the published findings all use it, so they agree. It measures and
// searches nothing. It is given a ladder.Selection or a gate.Outcome, and returns a [Table] or a string.
//
//	number.go, ratio.go   how a figure and a speed-up are written, and their footnotes
//	table.go, escape.go   a table for a terminal or in Markdown
//	columns.go            a table of solvers, and the columns that it can have
//	findings.go           what a ladder shows, in sentences
//	advice.go             which solver to use where, and the figure that bears that out
//
// Each other file has the output of one command or script.
//
// # Rules
//
//   - A speed-up whose interval holds 1 is never written as a number.
//   - Names come from users' files, and must stay text. A Table escapes every cell as it is written.
//     Anything else that holds a name goes through [Escape], [EscapeMarkdown] or [ShellWord].
//
// # Adding a column
//
// A table of solvers is a call of [SolverTable] with a list of [Column]s, each of which is a heading and a
// function from a solver's step to a cell. [UnitColumn] makes one for any unit in the results. Add it to the
// list: in bench.go for bfslab bench, and ladderColumns or memoryColumns in package page for the HTML report.
// The page's template draws whatever columns a table has. Then run the tests with -update, which rewrites the golden files.
package text
