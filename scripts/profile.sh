#!/usr/bin/env bash
# Profiles one benchmark with go test, and opens the profile in pprof.
#
#   scripts/profile.sh [SOLVER [cpu|mem [Fire|Doors [FAMILY [SIZE]]]]]
source "$(dirname "$0")/lib.sh"
impl=${1:-list} mode=${2:-cpu} problem=${3:-Fire} family=${4:-dense} size=${5:-1000}
[[ $mode == cpu || $mode == mem ]] || die "the modes are cpu and mem"
[[ $impl =~ ^[A-Za-z0-9_]+$ ]] || die "'$impl' is no solver's name"
profile=out/$impl-$mode.pprof
check_output "$profile" $'^\x1f' # it is gzipped

stoppable go test -c -o "$scratch/bench.test" ./bench
round "$scratch/bench.test" "(?i)^Benchmark$problem\$/^family=$family\$/^size=$size\$/^impl=$impl\$" "$scratch/result" "-test.${mode}profile" "$scratch/profile"
into "$profile" cat "$scratch/profile"
grep '^Benchmark' "$scratch/result"
go tool pprof -top -cum -show_from Solver -nodecount 25 "$scratch/profile"
say "To look further: go tool pprof $(for_caller "$profile")"
if [[ -t 0 && -t 1 ]]; then
	go tool pprof "$scratch/bench.test" "$scratch/profile"
fi
