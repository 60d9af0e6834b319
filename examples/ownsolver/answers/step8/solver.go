// Package ownsolver is the answer to exercise 8: server.go takes its solvers from a pool.
package ownsolver

import step7 "example.com/ownsolver/answers/step7"

// Solver is as exercise 7 left it.
type Solver = step7.Solver
