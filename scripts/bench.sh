#!/usr/bin/env bash
# Runs go test -bench in interleaved rounds, and says what the results show.
#
#   scripts/bench.sh            the classic five at 1000×1000, in benchstat's tables
#   scripts/bench.sh all        the whole ladder at 316×316
#   scripts/bench.sh PATTERN    the benchmarks of ./bench that match
#
# ROUNDS (10), BENCHTIME (30ms) and OUT (out/bench.txt) come from the environment.
# An earlier run is kept, as out/bench-1.txt and so on.
source "$(dirname "$0")/lib.sh"
(($# <= 1)) || die "it takes one pattern, and was given $#"
out=${OUT:-out/bench.txt}
case ${1:-} in
'') package=./bench/classic pattern='//size=1000$' ;;
all) package=./bench pattern='^Benchmark(Fire|Doors)$/family=dense$/size=316$' ;;
*) package=./bench pattern=$1 ;;
esac

say "building the benchmarks"
test_binary "$scratch/bench.test" $package
rounds "${ROUNDS:-10}" "$scratch/bench.test" "$pattern" "$scratch/run.txt" -test.benchtime "${BENCHTIME:-30ms}"

earlier=
if [[ -f $out && -s $out ]]; then
	for ((n = 1; ; n++)); do
		earlier=${out%.txt}-$n.txt
		[[ -e $earlier ]] || break
	done
	cp "$out" "$earlier"
fi
into "$out" cat "$scratch/run.txt"

if [[ $package == ./bench/classic ]]; then
	classic_tables "$out"
	go run ./cmd/bfslab/internal/summary -classic "$out"
else
	into "${out%.txt}-benchstat.txt" tables "$out"
	go run ./cmd/bfslab/internal/summary "$out"
	echo "benchstat's tables are in ${out%.txt}-benchstat.txt."
fi
echo "The samples are in $out. To see where list's time goes: scripts/profile.sh list"
if [[ -n $earlier ]]; then
	printf 'The run before is kept. To compare the two:\n\n  go tool benchstat %q %q\n' "$earlier" "$out"
fi
