#!/usr/bin/env bash
# Measures how well bench and versus tell small differences, in about 20 minutes,
# and prints the table of results/precision.md. Leave the machine idle.
#
# It edits a clone of HEAD. RUNS (10) comes from the environment.
source "$(dirname "$0")/lib.sh"
runs=${RUNS:-10} bfslab=$scratch/bfslab
need_count RUNS "$runs"
go build -o "$bfslab" ./cmd/bfslab
git clone --quiet . "$scratch/clone"
cd "$scratch/clone"

# versus LOG [FLAG...] adds a line for each row to LOG: run, solver, seconds, low, high, verdict.
versus() {
	local log=$1 began=$SECONDS
	shift
	"$bfslab" versus --problem fire --impl ring,flat,singlepass "$@" >"$scratch/versus" 2>/dev/null || (($? == 1)) || die "versus failed"
	awk -F '  +' -v run="$i" -v took=$((SECONDS - began)) '/^Fire/ {
		sub(/.*impl=/, "", $1); gsub(/%|to /, "", $5); print run, $1, took, $5, $NF
	}' "$scratch/versus" >>"$scratch/$log"
	git checkout --quiet . && git clean --quiet --force
}

# move_code N adds a function of N statements, which runs once and shifts all that follows it.
move_code() {
	{
		echo 'package ring; var filler [64]int; func init() {'
		for ((n = 0; n < $1; n++)); do echo "filler[$((n % 64))] += filler[$((n * 7 % 64))] + $n"; done
		echo '}'
	} >impls/ring/a_filler.go
}

# plant N makes ring solve every Nth grid twice, which is 1/N more work. N is odd,
# so that every grid has its turn.
plant() {
	sed -i.old 's/^func (s \*Solver) Escape(/func (s *Solver) escape(/' impls/ring/fire.go
	cat >impls/ring/planted.go <<-END
		package ring
		import "github.com/bfslab/bfslab/grid"
		var calls int
		func (s *Solver) Escape(g *grid.Fire) (int, bool) {
			if calls++; calls%$1 == 0 { s.escape(g) }
			return s.escape(g)
		}
	END
}

i=0
versus warming --threshold 1000
for ((i = 1; i <= 2 * runs; i++)); do
	say "run $i of $((2 * runs))"
	move_code "$i" && versus moved --size 100
	if ((i <= runs)); then
		plant 11 && versus planted --size 100
		plant 25 && versus slight --size 100 --threshold 2
	fi
done
# At this size bitboard runs singlepass's code.
for ((i = 1; i <= runs + 2; i++)); do
	say "bench $i of $((runs + 2))"
	"$bfslab" bench --problem fire --family percolation --size 100 --impl singlepass,all 2>/dev/null |
		awk '$1 == "bitboard" { way = /slower/ ? -1 : 1; sub(/[^(]*\(/, ""); gsub(/[-)]/, " "); print way * log($1 * $2) / 2 }' >>"$scratch/equal"
done

cd "$scratch"
alarms() { awk '$6 == "slower" || $6 == "faster" { print $1 }' "$1" | sort -u | wc -l | tr -d ' '; }
caught() { awk '$2 == "ring" && $6 == "slower"' "$1" | wc -l | tr -d ' '; }
size() { awk '$2 == "ring" { sum += ($4 + $5) / 2; n++ } END { printf "%+.1f%%", sum / n }' "$1"; }
spread() { sort -g | awk -v unit="$1" '{ v[NR] = $1 } END { printf "%g%s in the median, %g%s at most", v[int((NR + 1) / 2)], unit, v[NR], unit }'; }
cat <<-END
	| What | Measured |
	|---|---|
	| \`versus\`: false alarms, in $((2 * runs)) runs on edits that only move code | $(alarms moved) |
	| 9% more work is caught, in $runs runs | $(caught planted), as $(size planted) on average |
	| 4% more work is caught with \`--threshold 2\`, in $runs runs | $(caught slight), as $(size slight) on average |
	| Half-width of an interval | $(cat moved planted | awk '{ printf "%.1f\n", ($5 - $4) / 2 }' | spread %) |
	| Time for a run | $(cat moved planted | awk '{ print $3 }' | spread ' s') |
	| \`bench\`: equal code differs, in $((runs + 2)) runs | $(awk '{ sum += $1 * $1; if ($1 * $1 > most) most = $1 * $1 } END { printf "%.1f%% (rms), %.1f%% at most", 100 * sqrt(sum / NR), 100 * sqrt(most) }' equal) |
END
