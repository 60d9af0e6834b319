module example.com/ownsolver

go 1.26.0

require github.com/bfslab/bfslab v0.0.0

require (
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.44.0 // indirect
)

replace github.com/bfslab/bfslab => ../..
