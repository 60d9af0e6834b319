// Package service benchmarks the solvers as a server uses them: on short searches, on
// several goroutines, and beside a large live heap. Run it with
//
//	go test -bench . ./bench/service
//
// or with scripts/bench.sh service, which takes turns and prints tables. Here one op is one search.
// short_test.go and load_test.go are ordinary Go benchmarks, and good models to copy.
package service
