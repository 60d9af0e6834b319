#!/usr/bin/env bash
# Runs go test -bench in interleaved rounds, and says what the results show.
#
#   scripts/bench.sh            the solvers of bench/classic at 1000×1000
#   scripts/bench.sh service    bench/service: short searches, and a server; about five minutes
#   scripts/bench.sh all        the whole ladder at 316×316
#   scripts/bench.sh PATTERN    the benchmarks of ./bench that match
#
# ROUNDS (10), BENCHTIME (30ms) and OUT (out/bench.txt in the checkout) come from the environment.
# For service they are 6, 200ms and out/service.txt.
# An earlier run is kept, as out/bench-1.txt and so on.
source "$(dirname "$0")/lib.sh"
(($# <= 1)) || die "it takes one pattern, and was given $#"
summary=ladder package=./bench count=10 benchtime=30ms default_out=out/bench.txt
case ${1:-} in
'') summary=classic package=./bench/classic pattern='//size=1000$' ;;
service) summary=service package=./bench/service pattern=. count=6 benchtime=200ms default_out=out/service.txt ;;
all) pattern='^Benchmark(Fire|Doors)$/family=dense$/size=316$' ;;
*) pattern=$1 ;;
esac
choose_output $default_out
tables_file=${out%.txt}-benchstat.txt run=$scratch/run.txt
check_output "$tables_file" "^benchstat's tables\$|│"

say "building the benchmarks"
test_binary "$scratch/bench.test" $package
stoppable go build -o "$scratch/summary" ./internal/cmd/summary
rounds "${ROUNDS:-$count}" "$scratch/bench.test" "$pattern" "$run" -test.benchtime "${BENCHTIME:-$benchtime}"
save_run "$run"

all_tables() {
	printf "benchstat's tables\n\n"
	if [[ $summary == ladder ]]; then tables "$run"; else go tool benchstat -col=/impl "$run"; fi
}
into "$tables_file" all_tables
if [[ $summary == classic ]]; then
	against_first "$run" | "$scratch/summary" classic "$run"
else
	"$scratch/summary" $summary "$run"
fi

echo
echo "The samples are in $(for_caller "$out"), and benchstat's tables in $(for_caller "$tables_file")."
if [[ -n ${earlier:-} ]]; then
	echo "To compare with the run before: go tool benchstat $(for_caller "$earlier") $(for_caller "$out")"
	echo "Times can drift by 30% between runs, so judge an edit with: bfslab versus --impl NAME"
fi
first=$(solvers_in "$run" | sed -n 1p)
[[ $summary == service || -z $first ]] || echo "Next, see where $first's time goes: $(for_caller scripts/profile.sh) $first"
[[ $summary != classic ]] || echo "Next, time short searches and a server: $(for_caller scripts/bench.sh) service"
if [[ $summary == service ]]; then
	echo "Next, try a larger grid, where stamps gains because it copies nothing. In the checkout:"
	echo "  go run ./cmd/bfslab bench --family dense-near,dense-exit --size 2000 --impl singlepass,stamps,auto"
fi
