#!/usr/bin/env bash
# Compares the working tree with a git revision, in alternating rounds. The exit
# status is that of bfslab compare: 1 where something got worse.
#
#   scripts/compare.sh [REVISION [PATTERN]]
#
# ROUNDS (40), BENCHTIME (20ms) and THRESHOLD (5) come from the environment.
# On a noisy machine, many short rounds find a change that a few long ones miss.
source "$(dirname "$0")/lib.sh"
revision=${1:-HEAD}
pattern=${2:-'^Benchmark(Fire|Doors)$/family=(dense|corridor)$/size=316$'}
count=${ROUNDS:-40}

commit=$(git rev-parse --quiet --verify --end-of-options "$revision^{commit}") || die "'$revision' is not a git revision"
mkdir -p "$scratch/old" out
git archive "$commit" | tar -x -C "$scratch/old"
# With -trimpath, equal sources give equal binaries.
(cd "$scratch/old" && go test -c -trimpath -o "$scratch/old.test" ./bench) || die "$revision does not build"
go test -c -trimpath -o "$scratch/new.test" ./bench || die "the working tree does not build"
go build -o "$scratch/bfslab" ./cmd/bfslab || die "the working tree does not build"

rm -f out/old.txt out/new.txt
sides=(old new)
for ((i = 1; i <= count; i++)); do
	say "round $i of $count"
	for side in "${sides[i % 2]}" "${sides[(i + 1) % 2]}"; do
		round "$scratch/$side.test" "$pattern" "out/$side.txt" -test.benchtime "${BENCHTIME:-20ms}"
	done
done
"$scratch/bfslab" compare --threshold "${THRESHOLD:-5}" out/old.txt out/new.txt
