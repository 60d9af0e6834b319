#!/usr/bin/env bash
# Counts the arm64 instructions of one warm solve of each of five Fire and five Doors
# grids, under qemu-aarch64, in a few minutes. These are counts, not times. The
# output is in the Go benchmark format.
#
# SIDE (500) comes from the environment.
source "$(dirname "$0")/lib.sh"
command -v qemu-aarch64 >/dev/null || die "it needs qemu-aarch64, from Debian's qemu-user"
side=${SIDE:-500}
need_count SIDE "$side"
# qemu 8.1 renamed the flag with which it logs each instruction, and 9.0 dropped the old name.
each_instruction=-singlestep
[[ $(qemu-aarch64 -h) != *-one-insn-per-tb* ]] || each_instruction=-one-insn-per-tb
GOOS=linux GOARCH=arm64 go build -o "$scratch/repeat" ./internal/cmd/repeat
go build -o "$scratch/bfslab" ./cmd/bfslab

# instructions SOLVER TIMES counts a whole run, and checks its answer. Of the runtime it
# counts only copying and clearing: the idle threads' work depends on how long the run takes.
instructions() {
	GOGC=off GODEBUG=asyncpreemptoff=1 qemu-aarch64 $each_instruction -d exec,nochain -D /dev/fd/3 \
		"$scratch/repeat" "$1" "$2" <"$scratch/grid" 3>&1 >"$scratch/answer$2" |
		awk '!/ (internal\/)?runtime[.\/]/ || / runtime\.(mem|duff)/ { n++ } END { print n }'
	cmp -s "$scratch/answer$2" "$scratch/right" || die "$1 answered wrongly"
}

echo "goarch: arm64"
echo "Bfslab settings: commit=$(checked_out) kernel=neon"
for problem in Fire Doors; do
	for seed in 1 2 3 4 5; do
		"$scratch/bfslab" gen --problem "$(tr FD fd <<<$problem)" --family dense --size "$side" --seed $seed >"$scratch/grid"
		"$scratch/bfslab" solve --impl list <"$scratch/grid" >"$scratch/right"
		for solver in singlepass auto; do
			instructions $solver 1 >"$scratch/once" &
			twice=$(instructions $solver 2)
			wait $!
			name=Benchmark$problem/family=dense/size=$side/seed=$seed/impl=$solver
			awk -v n=$((twice - $(<"$scratch/once"))) "BEGIN { print \"$name\t1\t\" n / $side / $side \" instructions/cell\" }"
		done
	done
done
