// Package library has three quick benchmarks of different kinds, for precision.sh to edit.
package library

import (
	"crypto/sha256"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var sink int

func BenchmarkHash(b *testing.B) {
	data := make([]byte, 10_000)
	for range b.N {
		sink += int(sha256.Sum256(data)[0])
	}
}

func BenchmarkSort(b *testing.B) {
	random, numbers := rand.New(rand.NewPCG(1, 1)), make([]int, 100)
	for range b.N {
		for i := range numbers {
			numbers[i] = random.Int()
		}
		slices.Sort(numbers)
	}
}

func BenchmarkFields(b *testing.B) {
	text := strings.Repeat("the fire spreads a cell each minute ", 20)
	for range b.N {
		sink += len(strings.Fields(text))
	}
}
