module github.com/bfslab/bfslab/bench/peers

go 1.26.0

require (
	codeberg.org/anaseto/gruid v0.28.0
	github.com/bfslab/bfslab v0.0.0
	github.com/bits-and-blooms/bitset v1.30.0
	github.com/gammazero/deque v1.2.5
	gonum.org/v1/gonum v0.17.0
)

require (
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/bfslab/bfslab => ../..
