// Bfslab solves, generates, draws and benchmarks grids of the Fire and Doors
// problems, and tests other people's solutions. Run "bfslab help" for the commands.
//
// Each command has a file of its name, with the same four parts: a struct of options, a method that
// adds their flags, a method that checks them, and a function that runs the command. The work
// itself is done by the packages under internal. A command only hands them values, and
// prints or saves what they return.
//
// The commands bench, versus, count and profile share four more files:
//
//	measure.go    the options that say what to measure, and the flags for Go benchmarks
//	workload.go   the flags for solvers and their grids
//	session.go    a scratch folder, the old and the new source tree, and a progress bar
//	target.go     prepares solvers with package lab, or with --bench any Go benchmarks with package abtest
//
// A session and a target must be cleaned up, so each takes the work as a function, and calls it once:
// runVersus calls withTarget, which opens a session, prepares the target, and calls timeSides.
//
// All commands keep to these rules:
//
//   - Results go to standard output. Progress, warnings and errors go to standard error.
//   - The exit status is 0 if all is well, 1 for a finding, 2 for bad input or something that
//     could not be judged, and 130 after an interrupt. Only app.status turns an error into a status.
//   - An output file is written whole or not at all, and a result file is checked before anything
//     is measured. It replaces only a file of its own kind, and never an input (output.go).
//   - After Ctrl-C a command has under a second to save what it has, and to clean up (interrupt.go).
package main
