#!/usr/bin/env bash
# Times four Go libraries and the C++ peer beside the lab's solvers, in interleaved rounds.
#
#   scripts/peers.sh [PATTERN]
#
# ROUNDS (6), OUT (out/peers.txt) and CXX (c++) come from the environment. The
# pattern Peak measures the peak memory of bfslab solve instead.
source "$(dirname "$0")/lib.sh"
pattern=${1:-'^Benchmark(Fire|Doors|Process)$'}
out=${OUT:-out/peers.txt}

go build -o "$scratch/bfslab" ./cmd/bfslab
programs=(-bfslab "$scratch/bfslab")
if command -v "${CXX:-c++}" >/dev/null; then
	"${CXX:-c++}" -std=c++17 -O2 -o "$scratch/peer" bench/peers/cpp/peer.cpp
	programs+=(-cpp "$scratch/peer")
else
	say "There is no C++ compiler, so the C++ peer is skipped."
fi
go -C bench/peers test -c -ldflags="$(stamp "$(checked_out)")" -o "$scratch/peers.test" .
rounds "${ROUNDS:-6}" "$scratch/peers.test" "$pattern" "$out" "${programs[@]}"
tables "$out"
say "The samples are in $out."
