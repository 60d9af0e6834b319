#!/usr/bin/env bash
# Runs interleaved rounds of go test -bench, and shows benchstat tables by solver.
#
#   scripts/bench.sh [PATTERN]
#
# ROUNDS (6), BENCHTIME (50ms) and OUT (out/bench.txt) come from the environment.
source "$(dirname "$0")/lib.sh"
pattern=${1:-'^Benchmark(Fire|Doors)$/family=(dense|maze)$/size=1000$'}
out=${OUT:-out/bench.txt}

test_binary "$scratch/bench.test"
rounds "${ROUNDS:-6}" "$scratch/bench.test" "$pattern" "$out" -test.benchtime "${BENCHTIME:-50ms}"
tables "$out"
say "The samples are in $out. For one page with charts: go run ./cmd/bfslab report --out out/report.html $out"
