// Package edits holds only tests: versus --bench and count --bench on real edits, by the real clock.
//
// Each file in testdata is a module that lacks only its go.mod. Its files are committed, and those under
// new/ are then copied over them. The lines "versus:" and "count:" list the right exit statuses, "options:"
// go to the command and "flags:" after --, and "tries:" says how often a command must be right in a row.
package edits
