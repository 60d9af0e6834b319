#!/usr/bin/env bash
# Makes the published run in results/, in about 25 minutes. Leave the machine idle.
#
#   BFSLAB_CORPUS=FOLDER scripts/results.sh   measures everything, and writes the tables
#   scripts/results.sh tables                 writes the tables from the raw files alone
#
# FOLDER holds the contest file and the maps that results/README.md names.
source "$(dirname "$0")/lib.sh"
raw=results/raw
export ROUNDS=10

measure() {
	[[ -d ${BFSLAB_CORPUS:-} ]] || die "BFSLAB_CORPUS must name the folder with the contest file and the maps"
	command -v "${CXX:-c++}" >/dev/null || die "the published run needs a C++ compiler"
	local bfslab=$scratch/bfslab file
	export GOFLAGS="$(go env GOFLAGS) -trimpath -ldflags=$(stamp "$(checked_out | sed 's/^\(.......\)[0-9a-f]*/\1/')")"
	go build -o "$bfslab" ./cmd/bfslab
	go build -tags purego -o "$bfslab-purego" ./cmd/bfslab
	go test -c -o "$scratch/bench.test" ./bench
	mkdir -p $raw results/profiles

	paired() { say "$*" && "$@" --rounds $ROUNDS >/dev/null; }
	paired "$bfslab" bench --family all --size 19,100,316,1000 --out $raw/ladder.txt
	paired "$bfslab" bench --family all --size 1000,3162 --impl auto --out $raw/large.txt
	paired "$bfslab-purego" bench --family all --size 19,100,316,1000 --impl singlepass,auto --out $raw/purego.txt
	for file in bapc2012-fire.in 16room_000.map maze512-1-0.map Berlin_0_1024.map; do
		paired "$bfslab" bench --input "$BFSLAB_CORPUS/$file" --impl singlepass,auto --out "$scratch/one.txt"
		cat "$scratch/one.txt" >>"$scratch/real.txt"
	done
	cp "$scratch/real.txt" $raw/real.txt

	OUT=$raw/gotest.txt scripts/bench.sh >/dev/null
	rounds $ROUNDS "$scratch/bench.test" '^BenchmarkUnseen' $raw/unseen.txt
	rounds $ROUNDS "$scratch/bench.test" '^BenchmarkRead' $raw/read.txt
	OUT=$raw/peers.txt scripts/peers.sh >/dev/null
	go -C bench/peers test -run '^$' -bench Peak -count $ROUNDS -bfslab "$bfslab" >$raw/peak.txt

	profile() { "$bfslab" profile --out "$scratch/profiles" "$@" >/dev/null; }
	profile --mode cpu --problem fire --family dense --impl all
	profile --mode mem --problem fire --family dense --impl all
	profile --mode cpu --problem fire --family corridor --impl tiles,runskip
	profile --mode cpu --problem fire --family dense --size 19 --impl bitboard
	profile --mode cpu --problem doors --family doorchain --impl flat,singlepass
	profile --mode cpu --problem doors --family dense --impl auto
	rm -f results/profiles/*.txt
	for file in "$scratch"/profiles/*/*.pprof; do
		go tool pprof -top -nodecount 20 "$file" 2>/dev/null | grep -v -e '^File:' -e '^Build ID:' -e '^Time:' \
			>"results/profiles/$(basename "$(dirname "$file")")-$(basename "$file" .pprof).txt"
	done
	"$bfslab" report --out results/report.html --profiles "$scratch/profiles" $raw/ladder.txt
	"$bfslab" gen --problem fire --family rooms --size 60x130 --seed 2 | "$bfslab" draw --out results/race.png
}

case ${1:-all} in
all) measure ;;
tables) ;;
*) die "the only argument is 'tables'" ;;
esac
mkdir -p results/benchstat
for name in ladder gotest peers; do
	tables $raw/$name.txt >results/benchstat/$name.txt
done
go run ./cmd/bfslab/internal/report/findings
