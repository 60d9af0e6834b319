#!/usr/bin/env bash
# Runs interleaved rounds of go test -bench, and shows the ladder and what it says.
# benchstat's tables go to a file beside the samples.
#
#   scripts/bench.sh [PATTERN]
#
# ROUNDS (12), BENCHTIME (30ms) and OUT (out/bench.txt) come from the environment.
source "$(dirname "$0")/lib.sh"
pattern=${1:-'^Benchmark(Fire|Doors)$/family=dense$/size=316$'}
out=${OUT:-out/bench.txt}
tables=${out%.txt}-benchstat.txt

say "building the benchmarks"
test_binary "$scratch/bench.test"
rounds "${ROUNDS:-12}" "$scratch/bench.test" "$pattern" "$out" -test.benchtime "${BENCHTIME:-30ms}"
into "$tables" tables "$out"
go run ./cmd/bfslab/internal/report/summary "$out"
cat <<EOF
The samples are in $out, and benchstat's tables in $tables. Try next:

  go tool benchstat -col '/impl@(list slice ring)' -filter .unit:ns/op $(printf %q "$out")
  scripts/profile.sh list                                   # where does list's time go?
  go run ./cmd/bfslab count --impl list,slice,reuse,ring    # why is each one faster?
EOF
