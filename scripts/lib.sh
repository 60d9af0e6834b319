# Shared by the scripts beside it, which run from the top of the checkout.
set -eo pipefail # not -u: in bash 3.2 its errors leave a script that has an EXIT trap with status 0
unset CDPATH # with it, cd may go elsewhere
caller=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
export TMPDIR=$scratch GOTMPDIR=$scratch # so that a go tool that is stopped leaves nothing behind

# Git Bash rewrites an argument that looks like a path, as /impl does, unless it starts with one of these.
export MSYS2_ARG_CONV_EXCL='-test.bench=;-col=;-row=;-filter='

# stop_children PID ends all that a process has started. A signal to a script alone would leave them running.
stop_children() {
	local child
	for child in $(pgrep -P "$1" 2>/dev/null); do
		kill -STOP "$child" 2>/dev/null || continue # so that it starts no more
		stop_children "$child"
		kill "$child" 2>/dev/null && kill -CONT "$child" 2>/dev/null || true
	done
}

clean_up() {
	stop_children $$
	kill $(jobs -p) 2>/dev/null || true # where there is no pgrep
	wait 2>/dev/null
	rm -rf "$scratch" ${staged:+"$staged"}
}
trap clean_up EXIT
trap 'exit 130' INT

# stoppable COMMAND... runs a long command. bash puts a signal off while a command is in the foreground, but not while it waits.
stoppable() {
	"$@" <&0 &
	wait $!
}

say() { echo "$*" >&2; }
die() { say "$(basename "$0"): $*"; exit 2; }

# need_count NAME VALUE refuses a setting that is not a whole number from 1 up.
need_count() { [[ $2 =~ ^[1-9][0-9]{0,8}$ ]] || die "$1 must be a whole number from 1 up, not '$2'"; }
need_count ROUNDS "${ROUNDS:-1}"

# from_caller PATH prints a path that the user gave, as it leads from here. for_caller does the reverse, quoted for a shell.
from_caller() { if [[ $1 == /* ]]; then echo "$1"; else echo "$caller/$1"; fi; }
for_caller() {
	local path=$1
	[[ $path == /* ]] || path=$PWD/$path
	path=${path#"$caller"/}
	[[ $path != -* ]] || path=./$path
	printf %q "$path"
}

# check_output FILE PATTERN refuses a file that cannot be written, or that holds something and does not start with a line that matches.
check_output() {
	local name
	name=$(for_caller "$1")
	[[ $1 != */ && ! -d $1 ]] || die "$name is a folder; OUT names a file"
	[[ ! -e $1 || -f $1 ]] || die "$name is no ordinary file"
	mkdir -p "$(dirname "$1")" 2>/dev/null && [[ -w $(dirname "$1") && (! -e $1 || -w $1) ]] || die "$name cannot be written"
	[[ ! -s $1 ]] || LC_ALL=C grep -aEq "$2" <(head -1 "$1" | tr -d '\r') || die "$name exists and is not from this script, so it is left alone"
}

# choose_output DEFAULT sets out to the file for a run's samples, which OUT may name.
choose_output() {
	out=$1
	[[ ${OUT:-} != -* ]] || die "OUT needs a file's name, and $OUT is none"
	[[ -z ${OUT:-} ]] || out=$(from_caller "$OUT")
	[[ ! -L $out ]] || out=$(readlink -f "$out")
	check_output "$out" '^(goos: [a-z0-9]+|go: go[0-9].*)$'
	! grep -Eqs '^(Bfslab settings:.* counts=|counts: )' "$out" || die "$(for_caller "$out") holds counts, not times, so it is left alone"
}

# stage FILE TARGET copies FILE to a hidden file beside TARGET, which it names in staged. Renaming that
# needs no space, so on a full disk TARGET stays as it is. If the copy fails, it is removed.
stage() {
	staged=$(dirname "$2")/.$(basename "$2").$$
	mkdir -p "$(dirname "$2")" && cat "$1" >"$staged" && return
	rm -f "$staged"
	return 1
}

# save_run FILE puts a run's samples in $out. Samples that are there already move to a numbered file, which it names in earlier.
# mv -n replaces nothing, so two runs at once lose nothing.
save_run() {
	local try n=1
	if stage "$1" "$out"; then
		[[ -s $out ]] || rm -f "$out"
		for try in 1 2 3 4 5; do
			mv -n "$staged" "$out" 2>/dev/null || true
			[[ -e $staged ]] || return 0
			while [[ -e ${out%.txt}-$n.txt ]]; do n=$((n + 1)); done
			earlier=${out%.txt}-$n.txt
			mv -n "$out" "$earlier" 2>/dev/null || true
			if [[ -e $earlier ]]; then say "The run before is now $(for_caller "$earlier")."; else earlier=; fi
		done
	fi
	cat "$1"
	die "$(for_caller "$out") cannot be written, so the samples are printed above"
}

# into FILE COMMAND... replaces FILE with what COMMAND prints, once that has ended well.
into() {
	local file=$1
	shift
	stoppable "$@" >"$scratch/into"
	stage "$scratch/into" "$file" || die "$(for_caller "$file") cannot be written"
	mv -f "$staged" "$file"
}

# checked_out prints the revision of the working tree. It is unknown where git does not track the lab, as in someone else's repository.
checked_out() {
	local head
	if ! git ls-files --error-unmatch go.mod >/dev/null 2>&1 || ! head=$(git rev-parse --quiet --verify HEAD); then
		echo unknown
		return
	fi
	[[ -z $(git --no-optional-locks status --porcelain -- '*.go' '*.[sh]' '*go.mod') ]] || head+=+changes
	echo "$head"
}

# stamp COMMIT prints the linker flag with which a binary's results name it.
stamp() { echo "-X=github.com/bfslab/bfslab/internal/benchfile/settings.commit=$1"; }

# test_binary FILE PACKAGE [COMMIT [LINKER_FLAGS]] builds the benchmarks.
test_binary() { stoppable go test -c -trimpath -ldflags="$(stamp "${3:-$(checked_out)}") ${4:-}" -o "$1" "$2"; }

# round BINARY PATTERN FILE [FLAG...] adds one sample of each matching benchmark
# to FILE. A test binary can exit 0 after a failure or with no match, so look.
round() {
	local binary=$1 pattern=$2 file=$3
	shift 3
	if ! stoppable "$binary" -test.run '^$' "-test.bench=$pattern" "$@" >"$scratch/round" 2>&1 ||
		grep -q -e '--- FAIL' "$scratch/round"; then
		cat "$scratch/round" >&2
		die "a benchmark failed"
	fi
	grep -q '^Benchmark.*ns/op' "$scratch/round" ||
		die "$(grep -A5 '^No benchmark' "$scratch/round" || echo "no benchmark matches '$pattern'")"
	cat "$scratch/round" >>"$file"
}

# rounds N BINARY PATTERN FILE [FLAG...] interleaves the samples, which -count does not.
# FILE is replaced only once they are all there.
rounds() {
	local count=$1 binary=$2 pattern=$3 file=$4 i told=$SECONDS
	shift 4
	: >"$scratch/rounds"
	for ((i = 1; i <= count; i++)); do
		if [[ -t 2 ]]; then
			printf 'round %d of %d\r' $i "$count" >&2
		elif ((SECONDS - told >= 30)); then
			say "now in round $i of $count"
			told=$SECONDS
		fi
		round "$binary" "$pattern" "$scratch/rounds" "$@"
	done
	[[ ! -t 2 ]] || printf '%20s\r' '' >&2
	into "$file" cat "$scratch/rounds"
}

# solvers_in FILE prints the solvers that a result file has, in its order.
solvers_in() { sed -n 's|^Benchmark.*/impl=\([A-Za-z0-9_]*\).*|\1|p' "$1" | awk '!seen[$0]++'; }

# tables FILE prints benchstat's times with a column for each solver: the first
# solver and three others at a time, to fit a terminal.
tables() {
	local file=$1 names i
	names=($(solvers_in "$file"))
	((${#names[@]} > 0)) || { go tool benchstat "$file"; return; }
	for ((i = 1; i == 1 || i < ${#names[@]}; i += 3)); do
		go tool benchstat -table '' -filter='.unit:ns/op' -col="/impl@(${names[0]} ${names[*]:i:3})" -ignore .config "$file"
		echo
	done
}

# against_first FILE prints benchstat's comparison of each solver's time with the first solver's, a row each.
# benchstat compares only columns, so the first column is a file with that solver's samples under each other name.
against_first() {
	local names name
	names=($(solvers_in "$1"))
	for name in "${names[@]:1}"; do
		sed -n "s|/impl=${names[0]}\([-[:space:]]\)|/impl=$name\1|p" "$1"
	done >"$scratch/first"
	go tool benchstat -table '' -ignore .config -row='.name@(Fire Doors),/impl' -filter=".unit:ns/op -/impl:${names[0]}" \
		"${names[0]}=$scratch/first" "each solver=$1" | grep -v ^geomean
}
