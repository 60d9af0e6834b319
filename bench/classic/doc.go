// Package classic benchmarks the classic five solvers. Run it with
//
//	go test -bench . ./bench/classic
//
// classic_test.go is an ordinary Go benchmark, and a good model to copy.
package classic
