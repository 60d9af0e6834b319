#!/usr/bin/env bash
# Runs go test -bench in interleaved rounds, and says what the results show.
#
#   scripts/bench.sh            the solvers of bench/classic at 1000×1000
#   scripts/bench.sh all        the whole ladder at 316×316
#   scripts/bench.sh PATTERN    the benchmarks of ./bench that match
#
# ROUNDS (10), BENCHTIME (30ms) and OUT (out/bench.txt in the checkout) come from the environment.
# An earlier run is kept, as out/bench-1.txt and so on.
source "$(dirname "$0")/lib.sh"
(($# <= 1)) || die "it takes one pattern, and was given $#"
case ${1:-} in
'') package=./bench/classic pattern='//size=1000$' ;;
all) package=./bench pattern='^Benchmark(Fire|Doors)$/family=dense$/size=316$' ;;
*) package=./bench pattern=$1 ;;
esac
choose_output out/bench.txt
tables_file=${out%.txt}-benchstat.txt run=$scratch/run.txt
check_output "$tables_file" "^benchstat's tables\$|│"

say "building the benchmarks"
test_binary "$scratch/bench.test" $package
stoppable go build -o "$scratch/summary" ./cmd/bfslab/internal/summary
rounds "${ROUNDS:-10}" "$scratch/bench.test" "$pattern" "$run" -test.benchtime "${BENCHTIME:-30ms}"
save_run "$run"

all_tables() {
	printf "benchstat's tables\n\n"
	if [[ $package == ./bench/classic ]]; then go tool benchstat -col=/impl "$run"; else tables "$run"; fi
}
into "$tables_file" all_tables
if [[ $package == ./bench/classic ]]; then
	against_first "$run" | "$scratch/summary" classic "$run"
else
	"$scratch/summary" ladder "$run"
fi
echo "The samples are in $(for_caller "$out"), and benchstat's tables in $(for_caller "$tables_file")."
if [[ -n ${earlier:-} ]]; then
	echo "To compare with the run before: go tool benchstat $(for_caller "$earlier") $(for_caller "$out")"
	echo "Times can drift by 30% between runs, so judge an edit with: bfslab versus --impl NAME"
fi
first=$(solvers_in "$run" | sed -n 1p)
[[ -z $first ]] || echo "Next, see where $first's time goes: $(for_caller scripts/profile.sh) $first"
