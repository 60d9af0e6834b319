#!/usr/bin/env bash
# Makes the published run in results/, in a little over an hour. Leave the machine idle.
#
#   BFSLAB_CORPUS=FOLDER scripts/results.sh   measures everything, and writes the pages
#   scripts/results.sh PART...                only some of the parts listed below
#   scripts/results.sh pages                  writes the pages from the raw files alone
#
# FOLDER holds the contest file and the maps that results/auto.md names.
source "$(dirname "$0")/lib.sh"
all=(machine classic exercises dense ladder sweeps counts settings service profiles barriers auto avx512 pages)
raw=results/raw
bfslab=$scratch/bfslab
export ROUNDS=10

build() {
	local flags
	[[ ! -e $bfslab ]] || return 0
	commit=$(checked_out)
	flags=(-trimpath -ldflags="$(stamp "$commit")")
	go build "${flags[@]}" -o "$bfslab" ./cmd/bfslab
	go build -o "$scratch/summary" ./internal/cmd/summary
	go test -c "${flags[@]}" -o "$scratch/classic.test" ./bench/classic
	go test -c "${flags[@]}" -o "$scratch/service.test" ./bench/service
	go test -c "${flags[@]}" -o "$scratch/bench.test" ./bench
	go test -c "${flags[@]}" -tags purego -o "$scratch/purego.test" ./bench
}

# paired NAME FLAG... runs bfslab bench into a raw file.
paired() { stoppable "$bfslab" bench --rounds $ROUNDS --out "$raw/$1.txt" "${@:2}" >/dev/null; }

# result_of SOLVER VALUES prints a raw file with one result, for a solver on Fire's dense grids of 1000×1000.
result_of() {
	echo "Bfslab settings: commit=$commit"
	echo "BenchmarkFire/family=dense/size=1000/impl=$1 1 $2"
}

families=open,sparse,dense,percolation,rooms,maze,corridor

machine() {
	field() { sed -n "s/^$1\t*: //p" /proc/cpuinfo | sed -n 1p; }
	into $raw/machine.txt printf '%-9s%s\n' \
		CPU "$(field 'model name'), family $(field 'cpu family'), model $(field model)" \
		Vectors "$(field flags | grep -Eow 'avx2|avx512(f|bw|dq|vl|vbmi)' | xargs)" \
		Go "$(go env GOVERSION)" Commit "$commit"
}

classic() {
	rounds $ROUNDS "$scratch/classic.test" '//size=(100|316|1000)$' "$scratch/usual.txt"
	rounds 6 "$scratch/classic.test" '//size=4000$' "$scratch/large.txt"
	into $raw/classic.txt cat "$scratch"/{usual,large}.txt
}

exercises() {
	go -C examples/ownsolver test -c -trimpath -ldflags="$(stamp "$commit")" -o "$scratch/answers.test" ./answers
	rounds $ROUNDS "$scratch/answers.test" 'Fire/dense/size=1000/impl=(singlepass|step[0-6])' $raw/exercises.txt -test.benchtime 100ms
}

# The findings quote this one workload, which gets more rounds than the ladder can afford.
dense() { ROUNDS=30 paired dense --problem fire --family dense --size 1000; }

ladder() { paired ladder --family $families --size 1000; }

sweeps() {
	paired walls --problem fire --family walls00,walls02,walls05,walls10,walls15,walls20,walls30,walls40 --size 316 --impl singlepass,branchfree
	paired cold --problem fire --family dense --size 1000 --cold --impl slice,reuse,ring
	paired small --problem fire --family dense --size 19 --impl singlepass,bitboard
	paired doorchain --problem doors --family doorchain --size 316 --impl unrolled,singlepass
}

counts() {
	count() { stoppable "$bfslab" count --source simulated --out "$raw/counts-$1.txt" "${@:2}" >/dev/null; }
	count dense --family dense --size 316
	count corridor --family corridor --size 316 --impl singlepass,branchfree,tiles,runskip
	count open --problem fire --family open --size 316 --impl singlepass,branchfree,runskip,beeline
	count small --family dense --size 19 --impl singlepass,bitboard
	count doorchain --problem doors --family doorchain --size 316 --impl unrolled,singlepass
}

settings() {
	# versus exits 1 where the new side is slower, which is a result too.
	judged() { "$bfslab" versus --old "$(git rev-parse --short=7 HEAD)" --problem fire --json "$@" || (($? == 1)); }
	versus() { into "$raw/versus-$1.json" judged "${@:2}"; }
	local solvers=ring,dynamic,singlepass,auto
	"$bfslab" profile --problem fire --size 100 --impl $solvers --out "$scratch/pgo" >/dev/null
	go tool pprof -proto "$scratch"/pgo/*/cpu.pprof >"$scratch/default.pgo" 2>/dev/null
	versus pgo --size 100 --impl $solvers --new-env "GOFLAGS=-pgo=$scratch/default.pgo"
	sed -i.old "s|$scratch/||" $raw/versus-pgo.json && rm $raw/versus-pgo.json.old
	versus v3 --size 100 --impl $solvers --new-env GOAMD64=v3
	versus bounds --size 100 --impl $solvers --new-env GOFLAGS=-gcflags=all=-B
	versus gogc --impl list --size 1000 --new-env GOGC=400
}

# The figures of auto.md have a folder of their own, so that a change to auto needs only this part. They are of AVX2, on any machine.
auto() {
	local raw=$raw/auto
	local -x GODEBUG=cpu.avx512f=off
	machine
	with_kernels avx2 "$scratch/bench.test"
	GOFLAGS=-tags=purego with_kernels purego "$scratch/purego.test"
	paired small --family $families --size 19,50,100,316 --impl singlepass,auto
	paired short --family dense-near,dense-exit --size 316,1000,2000 --impl singlepass,stamps,auto
	real
	peers
	into $raw/arm.txt scripts/arm.sh
}

# A machine without AVX-512 leaves this folder as it is.
avx512() {
	local raw=$raw/avx512
	grep -qw avx512bw /proc/cpuinfo || return 0
	machine
	with_kernels best "$scratch/bench.test"
}

# with_kernels NAME BINARY sets auto against singlepass with one set of kernels. BINARY has the benchmarks of ./bench for that set.
with_kernels() {
	local scenes=({sparse,dense,percolation,rooms,maze,corridor}-{near,anywhere,many,doors,exit,trapped})
	paired "auto-$1" --family all --size 1000 --impl singlepass,auto
	rounds 6 "$2" '^BenchmarkUnseen/=(caves|loopedmaze|corridor3)$' "$raw/unseen-$1.txt"
	ROUNDS=6 paired "early-$1" "${scenes[@]/#/--family=}" --size 200,1000 --impl singlepass,auto
	rounds 3 "$2" '^BenchmarkAwkward' "$raw/awkward-$1.txt" -test.benchtime 20ms
	rounds 1 "$2" '^BenchmarkWorst' "$raw/worst-$1.txt" -test.benchtime 10s
}

real() {
	local file inputs=()
	for file in bapc2012-fire.in 16room_000.map maze512-1-0.map Berlin_0_1024.map; do
		inputs+=(--input "$corpus/$file")
	done
	paired real "${inputs[@]}" --impl singlepass,auto
}

peers() {
	ROUNDS=6 OUT=$scratch/peers.txt scripts/peers.sh '^Benchmark(Fire|Doors|Process)$/=(dense|maze|mixed)$' >/dev/null
	cp "$scratch/peers.txt" $raw/peers.txt
	into $raw/peak.txt go -C bench/peers test -run '^$' -bench Peak/_open -bfslab "$bfslab"
}

# garbage FILE replaces list's CPU profile with the sum of ten, in which a share is good to about a percent, and divides it up.
garbage() {
	local i values
	for ((i = 0; i < ROUNDS; i++)); do
		"$bfslab" profile --problem fire --impl list --out "$scratch/garbage/$i" >/dev/null
	done
	go tool pprof -proto "$scratch"/garbage/*/*/cpu.pprof >"$1" 2>/dev/null
	values=$("$scratch/summary" garbage "$1")
	into $raw/garbage.txt result_of list "$values"
}

# The collector's marking, and with it the write barriers: on the idle machine, and beside a busy loop on each core.
barriers() {
	local core loops=()
	into $raw/marking-idle.txt marking
	for ((core = 0; core < $(nproc); core++)); do
		yes >/dev/null &
		loops+=($!)
	done
	into $raw/marking-busy.txt marking
	kill "${loops[@]}"
}

# marking prints how long the collector marks while list runs, and the parts of list's CPU profile.
marking() {
	local mean parts
	# This cannot use round, which would mix the collector's log into the benchmark's line.
	GODEBUG=gctrace=1 "$scratch/classic.test" -test.run '^$' -test.bench 'Fire/dense/size=1000/impl=list' \
		-test.benchtime 50x -test.cpuprofile "$scratch/marking.pprof" >/dev/null 2>"$scratch/gctrace"
	# A collection's fifth field has three times, as in 0.02+0.45+0.02 ms, and the second is the marking.
	# The lines that end in "(forced)", and not in "P", belong to the set-up.
	mean=$(awk '/^gc .* P$/ { split($5, ms, "+"); sum += ms[2]; n++ } END { printf "%.0f", 1e6 * sum / n }' "$scratch/gctrace")
	parts=$("$scratch/summary" garbage "$scratch/marking.pprof")
	result_of list "$mean mark-ns $parts"
}

profiles() {
	local file profile=("$bfslab" profile --problem fire --out "$scratch/profiles")
	"${profile[@]}" --mode cpu --impl list,slice,ring,chanqueue,hashset,auto >/dev/null
	"${profile[@]}" --mode mem --impl list,slice,ring,bitset >/dev/null
	garbage "$scratch/profiles/fire-dense-1000-list/cpu.pprof"
	rm -f results/profiles/*.txt
	for file in "$scratch"/profiles/*/*.pprof; do
		go tool pprof -top -nodecount 20 "$file" 2>/dev/null | grep -v -e '^File:' -e '^Build ID:' -e '^Time:' \
			>"results/profiles/$(basename "$(dirname "$file")")-$(basename "$file" .pprof).txt"
	done
	"$bfslab" report --out results/report.html --profiles "$scratch/profiles" $raw/{classic,ladder,walls,counts-dense}.txt $raw/service/{service,large}-[123].txt
	"$bfslab" gen --problem fire --family rooms --size 60x130 --seed 2 | "$bfslab" draw --out results/race.png
}

# The figures of service.md come from three runs, and have a folder of their own.
service() {
	local raw=$raw/service run
	machine
	go -C examples/ownsolver test -c -trimpath -ldflags="$(stamp "$commit")" -o "$scratch/answers.test" ./answers
	go test -c -trimpath -ldflags="$(stamp "$commit")" -o "$scratch/forkjoin.test" ./impls/forkjoin
	for run in 1 2 3; do
		rounds 6 "$scratch/service.test" . $raw/service-$run.txt -test.benchtime 200ms
		rounds 1 "$scratch/service.test" 'Load///live=0MB/impl=(slice|ring|singlepass|stamps)' $raw/cores-$run.txt -test.cpu 1,2,1,2,1,2
		paired large-$run --family dense-near,dense-exit --size 2000 --impl ring,bitset,singlepass,stamps
		paired long-$run --family dense --size 1000 --impl ring,stamps,forkjoin
		GOMAXPROCS=1 paired onecore-$run --family dense --size 1000 --impl ring,forkjoin
		into $raw/forks-$run.txt forks
	done
	rounds 6 "$scratch/bench.test" ^BenchmarkLearning $raw/learning.txt -test.benchtime 1x
	rounds 6 "$scratch/answers.test" 'Fire/dense-exit/size=1000/impl=step[67]|Load' $raw/exercises.txt -test.benchtime 300ms
}

# forks prints what a trace shows of forkjoin's helper goroutines.
forks() {
	local values
	round "$scratch/forkjoin.test" 'Forkjoin/problem=fire///impl=forkjoin' /dev/null -test.benchtime 10x -test.trace "$scratch/trace"
	values=$(go tool trace -d=parsed "$scratch/trace" | awk -f scripts/forks.awk)
	result_of forkjoin "$values"
}

pages() {
	local name
	for name in ladder auto/peers; do
		into "results/benchstat/${name#*/}.txt" tables $raw/$name.txt
	done
	grep '/size=1000/' $raw/classic.txt >"$scratch/classic.txt"
	into results/benchstat/classic.txt against_first "$scratch/classic.txt"
	go run ./internal/cmd/findings
}

# What a late part lacks is found before the first has run.
corpus=$(from_caller "${BFSLAB_CORPUS:-}")
for part in "${@:-${all[@]}}"; do
	[[ " ${all[*]} " == *" $part "* ]] || die "the parts are ${all[*]}"
	[[ $part != auto || -f $corpus/bapc2012-fire.in ]] || die "BFSLAB_CORPUS must name the folder with the contest file and the maps"
done
for need in counts:valgrind "auto:${CXX:-c++}" auto:qemu-aarch64; do
	[[ " ${*:-${all[*]}} " != *" ${need%%:*} "* ]] || command -v "${need#*:}" >/dev/null || die "the part ${need%%:*} needs ${need#*:}"
done
for part in "${@:-${all[@]}}"; do
	say "$(date +%T) $part"
	[[ $part == pages ]] || build
	$part
done
