#!/usr/bin/env bash
# Compares the working tree with a git revision, through go test's own binaries.
# The exit status is that of bfslab compare: 1 where something got worse.
# bfslab versus answers the same question sooner, and far more precisely.
#
#   scripts/compare.sh [REVISION [PATTERN]]
#
# ROUNDS (40), BENCHTIME (20ms) and THRESHOLD (5) come from the environment.
source "$(dirname "$0")/lib.sh"
revision=${1:-HEAD}
pattern=${2:-'^Benchmark(Fire|Doors)$/family=(dense|corridor)$/size=316$'}
count=${ROUNDS:-40}

commit=$(git rev-parse --quiet --verify --end-of-options "$revision^{commit}") || die "'$revision' is not a git revision"
mkdir -p "$scratch/old" out
git archive "$commit" | tar -x -C "$scratch/old"
go build -o "$scratch/bfslab" ./cmd/bfslab || die "the working tree does not build"

sides=(old new)
for ((i = 1; i <= count; i++)); do
	say "round $i of $count"
	# Where code lies changes its speed, so each round has a new random layout.
	layout="-s -w -randlayout=$((1 + RANDOM))"
	(cd "$scratch/old" && test_binary "$scratch/old.test" ./bench "$commit" "$layout") || die "$revision does not build"
	test_binary "$scratch/new.test" ./bench "$(checked_out)" "$layout" || die "the working tree does not build"
	for side in "${sides[i % 2]}" "${sides[(i + 1) % 2]}"; do
		round "$scratch/$side.test" "$pattern" "$scratch/$side.txt" -test.benchtime "${BENCHTIME:-20ms}"
	done
done
cp "$scratch/old.txt" "$scratch/new.txt" out
say "For smaller changes, and in less time: go run ./cmd/bfslab versus --old $(printf %q "$revision")"
"$scratch/bfslab" compare --threshold "${THRESHOLD:-5}" out/old.txt out/new.txt
