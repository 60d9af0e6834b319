// Bfslab solves, generates, draws and benchmarks grids of the Fire and Doors
// problems, and tests other people's solutions. Run "bfslab help" for the commands.
package main

import (
	"os"

	"github.com/bfslab/bfslab/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
