#!/usr/bin/env bash
# Counts the arm64 instructions of one warm solve, under qemu-aarch64, in about two
# minutes. These are counts, not times. The output is in the Go benchmark format.
source "$(dirname "$0")/lib.sh"
command -v qemu-aarch64 >/dev/null || die "it needs qemu-aarch64, from Debian's qemu-user"
side=500
GOOS=linux GOARCH=arm64 go build -o "$scratch/repeat" ./bench/repeat

# instructions SOLVER TIMES counts a whole run, and checks its answer.
instructions() {
	GOGC=off GODEBUG=asyncpreemptoff=1 qemu-aarch64 -singlestep -d exec,nochain -D /dev/fd/3 \
		"$scratch/repeat" "$1" "$2" <"$scratch/grid" 3>&1 >"$scratch/answer$2" | wc -l
	cmp -s "$scratch/answer$2" "$scratch/right" || die "$1 answered wrongly"
}

echo "goarch: arm64"
for problem in Fire Doors; do
	go run ./cmd/bfslab gen --problem "$(tr FD fd <<<$problem)" --family dense --size $side >"$scratch/grid"
	go run ./cmd/bfslab solve --impl list <"$scratch/grid" >"$scratch/right"
	for solver in singlepass auto; do
		instructions $solver 1 >"$scratch/once" &
		twice=$(instructions $solver 2)
		wait $!
		awk -v n=$((twice - $(<"$scratch/once"))) "BEGIN { print \"Benchmark$problem/family=dense/size=$side/impl=$solver\t1\t\" n / $side / $side \" instructions/cell\" }"
	done
done
