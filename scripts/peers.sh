#!/usr/bin/env bash
# Times four Go libraries and the C++ peer beside the lab's solvers, in interleaved rounds.
#
#   scripts/peers.sh [PATTERN]
#
# ROUNDS (6), OUT (out/peers.txt in the checkout) and CXX (c++) come from the environment. An earlier
# run is kept. The pattern Peak measures the peak memory of bfslab solve instead.
source "$(dirname "$0")/lib.sh"
pattern=${1:-'^Benchmark(Fire|Doors|Process)$'}
choose_output out/peers.txt

stoppable go build -o "$scratch/bfslab" ./cmd/bfslab
programs=(-bfslab "$scratch/bfslab")
if command -v "${CXX:-c++}" >/dev/null; then
	"${CXX:-c++}" -std=c++17 -O2 -o "$scratch/peer" bench/peers/cpp/peer.cpp
	programs+=(-cpp "$scratch/peer")
else
	say "There is no C++ compiler, so the C++ peer is skipped."
fi
stoppable go -C bench/peers test -c -ldflags="$(stamp "$(checked_out)")" -o "$scratch/peers.test" .
rounds "${ROUNDS:-6}" "$scratch/peers.test" "$pattern" "$scratch/run.txt" "${programs[@]}"
save_run "$scratch/run.txt"
tables "$scratch/run.txt"
say "The samples are in $(for_caller "$out")."
