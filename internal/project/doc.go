// Package project has no code. Its tests check the checkout as a whole: the
// promised API and flags, the direction of imports, and the manual's commands.
package project
