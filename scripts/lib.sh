# Shared by the scripts beside it, which run from the top of the checkout.
set -eo pipefail # not -u: in bash 3.2 its errors leave a script that has an EXIT trap with status 0
unset CDPATH # with it, cd may go elsewhere
cd "$(dirname "${BASH_SOURCE[0]}")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

say() { echo "$*" >&2; }
die() { say "$(basename "$0"): $*"; exit 2; }

# need_count NAME VALUE refuses a setting that is not a whole number from 1 up.
need_count() { [[ $2 =~ ^[1-9][0-9]{0,8}$ ]] || die "$1 must be a whole number from 1 up, not '$2'"; }
need_count ROUNDS "${ROUNDS:-1}"

# into FILE COMMAND... replaces FILE with what COMMAND prints, once that has ended well.
into() {
	local file=$1
	shift
	"$@" >"$scratch/into"
	mkdir -p "$(dirname "$file")"
	cp "$scratch/into" "$file"
}

# checked_out prints the revision of the working tree.
checked_out() {
	local head
	head=$(git rev-parse --quiet --verify HEAD 2>/dev/null) || head=unknown
	[[ -z $(git --no-optional-locks status --porcelain -- '*.go' '*.[sh]' '*go.mod' 2>/dev/null) ]] || head+=+changes
	echo "$head"
}

# stamp COMMIT prints the linker flag with which a binary's results name it.
stamp() { echo "-X=github.com/bfslab/bfslab/internal/results/settings.commit=$1"; }

# test_binary FILE PACKAGE [COMMIT [LINKER_FLAGS]] builds the benchmarks.
test_binary() { go test -c -trimpath -ldflags="$(stamp "${3:-$(checked_out)}") ${4:-}" -o "$1" "$2"; }

# round BINARY PATTERN FILE [FLAG...] adds one sample of each matching benchmark
# to FILE. A test binary can exit 0 after a failure or with no match, so look.
round() {
	local binary=$1 pattern=$2 file=$3
	shift 3
	if ! "$binary" -test.run '^$' -test.bench "$pattern" "$@" >"$scratch/round" 2>&1 ||
		grep -q -e '--- FAIL' "$scratch/round"; then
		cat "$scratch/round" >&2
		die "a benchmark failed"
	fi
	grep -q '^Benchmark.*ns/op' "$scratch/round" ||
		die "$(grep -A1 '^No benchmark' "$scratch/round" || echo "no benchmark matches '$pattern'")"
	cat "$scratch/round" >>"$file"
}

# rounds N BINARY PATTERN FILE [FLAG...] interleaves the samples, which -count does not.
# FILE is replaced only once they are all there.
rounds() {
	local count=$1 binary=$2 pattern=$3 file=$4 i
	shift 4
	: >"$scratch/rounds"
	for ((i = 1; i <= count; i++)); do
		[[ ! -t 2 ]] || printf 'round %d of %d\r' $i "$count" >&2
		round "$binary" "$pattern" "$scratch/rounds" "$@"
	done
	[[ ! -t 2 ]] || printf '%20s\r' '' >&2
	mkdir -p "$(dirname "$file")"
	cp "$scratch/rounds" "$file"
}

# tables FILE prints benchstat's times with a column for each solver: the first
# solver and three others at a time, to fit a terminal.
tables() {
	local file=$1 names i
	names=($(sed -n 's|^Benchmark.*/impl=\([A-Za-z0-9_]*\).*|\1|p' "$file" | awk '!seen[$0]++'))
	((${#names[@]} > 0)) || { go tool benchstat "$file"; return; }
	for ((i = 1; i == 1 || i < ${#names[@]}; i += 3)); do
		go tool benchstat -table '' -filter '.unit:ns/op' -col "/impl@(${names[0]} ${names[*]:i:3})" -ignore .config "$file"
		echo
	done
}

# classic_tables FILE prints benchstat's tables of the classic five, with list as
# the base. Three columns fit a terminal.
classic_tables() {
	local unit columns
	for unit in ns/op allocs/op peak-B; do
		for columns in 'list slice ring' 'list bitset singlepass'; do
			go tool benchstat -table '' -ignore .config -row .name -col "/impl@($columns)" -filter ".unit:$unit" "$1" |
				grep -v -e ^geomean -e 'geomean$'
			echo
		done
	done
}
