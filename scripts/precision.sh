#!/usr/bin/env bash
# Measures how well the lab tells small differences, and prints the tables of
# results/precision.md. solvers takes up to half an hour, and bitset about an hour.
# Leave the machine idle.
#
#   scripts/precision.sh [solvers] [bitset]
#
# It edits copies of the code. RUNS (10) comes from the environment.
source "$(dirname "$0")/lib.sh"
runs=${RUNS:-10} bfslab=$scratch/bfslab top=$PWD
need_count RUNS "$runs"
go build -o "$bfslab" ./cmd/bfslab

# versus LOG [FLAG...] adds a line for each row to LOG: run, name, seconds, low, high, verdict.
# A row that layout moves far also goes into the log "layout", and its kind of run into "runs". Then it undoes the edits.
versus() {
	local log=$1 began=$SECONDS
	shift
	stoppable "$bfslab" versus "$@" >"$logs/out" 2>"$logs/err" || grep -q '^From ' "$logs/out" || die "versus failed: $(cat "$logs/err")"
	awk -F '  +' -v run="$i" -v took=$((SECONDS - began)) '$5 ~ / to / {
		sub(/.*impl=/, "", $1); gsub(/%|to /, "", $5); print run, $1, took, $5, $NF
	}' "$logs/out" >>"$logs/$log"
	[[ $log == warming ]] || awk -F '  +' '$5 ~ / to / { print $6 }' "$logs/out" >>"$logs/runs"
	sed -n 's/.*layout alone moves \([^ ]*\) .* by \([0-9]*\)%.*/\1 \2/p' "$logs/err" >>"$logs/layout"
	git checkout --quiet . && git clean --quiet --force
}

# move_code FOLDER N adds a function of N statements, which runs once and shifts all that follows it.
move_code() {
	local name
	name=$(go list -f '{{.Name}}' "$1")
	{
		echo "package $name; var filler [64]int; func init() {"
		for ((n = 0; n < $2; n++)); do echo "filler[$((n % 64))] += filler[$((n * 7 % 64))] + $n"; done
		echo '}'
	} >"$1/a_filler.go"
}

alarms() { awk '/slower|faster|worse|better/ { print $1 }' "$logs/$1" | sort -u | awk 'END { print NR }'; }
called() { awk -v name="$2" -v verdict="$3" '$2 ~ name && $6 ~ verdict { n++ } END { print n + 0 }' "$logs/$1"; }
caught() { awk -v name="$2" '$2 == name { sum += ($4 + $5) / 2; n++; k += /slower/ } END { printf "%d, as %+.1f%% on average", k, sum / n }' "$logs/$1"; }
spread() { sort -g | awk -v unit="$1" '{ v[NR] = $1 } END { printf "%g%s in the median, %g%s at most", v[int((NR + 1) / 2)], unit, v[NR], unit }'; }
widths() { awk '{ printf "%.1f\n", ($5 - $4) / 2 }' "$logs"/{moved,planted} | spread %; }
took() { awk '{ print $3 }' "$logs"/{moved,planted} | spread ' s'; }

# solve_twice N makes ring solve every Nth grid twice, which is 1/N more work. N is odd,
# so that every grid has its turn.
solve_twice() {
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

solvers() {
	local flags=(--problem fire --impl ring,flat,singlepass --size 100)
	git clone --quiet "$top" .
	versus warming "${flags[@]}" --impl ring --threshold 1000
	for ((i = 1; i <= 2 * runs; i++)); do
		say "solvers: run $i of $((2 * runs))"
		move_code ./impls/ring "$i"
		versus moved "${flags[@]}"
		((i <= runs)) || continue
		solve_twice 11
		versus planted "${flags[@]}"
		solve_twice 25
		versus slight "${flags[@]}" --threshold 2
	done
	# At this size bitboard runs singlepass's code.
	for ((i = 1; i <= runs + 2; i++)); do
		"$bfslab" bench --problem fire --family percolation --size 100 --impl singlepass,all 2>/dev/null |
			awk '$1 == "bitboard" { way = /slower/ ? -1 : 1; sub(/[^(]*\(/, ""); gsub(/[-)]/, " "); print way * log($1 * $2) / 2 }' >>"$logs/equal"
	done
	cat <<-END
		| Solvers | Measured |
		|---|---|
		| \`versus\`: false alarms, in $((2 * runs)) runs on edits that only move code | $(alarms moved) |
		| 9% more work is caught, in $runs runs | $(caught planted ring) |
		| 4% more work is caught with \`--threshold 2\`, in $runs runs | $(caught slight ring) |
		| Half-width of an interval | $(widths) |
		| Time for a run | $(took) |
		| \`bench\`: equal code differs, in $((runs + 2)) runs | $(awk '{ sum += $1 * $1; if ($1 * $1 > most) most = $1 * $1 } END { printf "%.1f%% (rms), %.1f%% at most", 100 * sqrt(sum / NR), 100 * sqrt(most) }' "$logs/equal") |

	END
}

# more_work NAME PERCENT makes a benchmark's loop that much longer than it reports. The
# count is worked out once, since a division in the loop would be more work too.
more_work() {
	sed -i.old -e "/^func Benchmark$1(/,/^}/s|b\\.N|ops|" -e "/^func Benchmark$1(/s|\$| ops := b.N + b.N*$2/100|" \
		"$(grep -l "^func Benchmark$1(" ./*_test.go)"
}

# usual LOG judges the edit as most people do: ten runs before, ten after, and benchstat. As
# in versus, only a change of over 5% counts. Its lines are versus's, with no interval.
usual() {
	local side
	go test -c -o "$logs/new.test" .
	for side in old new; do
		"$logs/$side.test" -test.run '^$' -test.bench "$pattern" -test.count 10 -test.benchtime 50ms >"$logs/$side.txt"
	done
	go -C "$top" tool benchstat -format csv -filter .unit:ns/op "$logs"/{old,new}.txt 2>/dev/null | awk -F , -v run="$i" '$7 ~ /^p=/ {
		sub(/-[0-9]+$/, "", $1); change = 100 * ($4 / $2 - 1)
		print run, $1, 0, change, change, ($6 == "~" || change * change < 25 ? "same" : change > 0 ? "slower" : "faster")
	}' >>"$logs/usual-$1"
}

# library TITLE A B C plants 12% more work in benchmark A, 5% in B, and 20% in C. One run
# with --threshold 2 serves all three; A is caught only if that also calls it over 5% slower.
library() {
	local pattern="^Benchmark($2|$3|$4)\$"
	git init --quiet && git add . && git -c user.name=test -c user.email=test@example.com commit --quiet -m start
	go test -c -o "$logs/old.test" .
	for ((i = 1; i <= 2 * runs; i++)); do
		say "$1: run $i of $((2 * runs))"
		move_code . "$i"
		usual moved
		versus moved --bench "$pattern"
		((i <= runs)) || continue
		move_code . "$i"
		more_work "$2" 12
		more_work "$3" 5
		more_work "$4" 20
		usual planted
		versus planted --bench "$pattern" --threshold 2
	done
	awk '(1 + $4 / 100) * (1 + $5 / 100) > 1.05 ^ 2 || !/slower/ { print; next } { $6 = "same"; print }' "$logs/planted" >"$logs/beyond5"
	cat <<-END
		| $1 | \`versus --bench\` | Ten runs before, ten after, and benchstat |
		|---|---|---|
		| False alarms, in $((2 * runs)) runs on edits that only move code | $(alarms moved) | $(alarms usual-moved) |
		| The largest change that such an edit showed | $(largest moved) | $(largest usual-moved) |
		| 12% more work in \`$2\` is caught, in $runs runs | $(caught beyond5 "$2") | $(caught usual-planted "$2") |
		| 5% more in \`$3\`, with \`--threshold 2\` | $(caught planted "$3") | |
		| 20% more in \`$4\` | $(caught beyond5 "$4") | $(caught usual-planted "$4") |
		| More work is called faster | $(called planted . faster) | $(called usual-planted . faster) |
		| Half-width of an interval | $(widths) | |
		| Time for a run | $(took) | |
		| Rows that rest on ordinary runs, and on short runs | $(grep -c ordinary "$logs/runs") and $(grep -c short "$logs/runs") | |
		| Rows that say \`cannot tell\` | $(cat "$logs"/{moved,planted} | grep -c 'cannot tell') | |
		| Runs that warn of layout | $(awk '{ n[$1]++; sum[$1] += $2 } END { for (b in n) printf "%s%d for `%s` (%.0f%% on average)", k++ ? "; " : "", n[b], b, sum[b] / n[b]; if (!k) print 0 }' "$logs/layout") | |

	END
}
largest() { awk '{ c = ($4 + $5) / 2; if (c * c > most * most) most = c } END { printf "%+.1f%%", most }' "$logs/$1"; }

bitset() {
	local module=github.com/bits-and-blooms/bitset
	go -C "$top/bench/peers" mod download $module
	cp -R "$(go -C "$top/bench/peers" list -m -f '{{.Dir}}' $module)/." . && chmod -R u+w .
	library bits-and-blooms/bitset Iterate GetTest Count
}

parts=("$@")
((${#parts[@]} > 0)) || parts=(solvers bitset)
for part in "${parts[@]}"; do
	[[ $part =~ ^(solvers|bitset)$ ]] || die "the parts are solvers and bitset"
	logs=$scratch/$part i=0
	mkdir -p "$logs/code" && cd "$logs/code"
	$part
done
