// Package kernel holds the lab's vector code. Each kernel has an AVX2 body
// and a portable twin that computes the same thing. The twin runs on other
// CPUs and under the purego build tag, and is the one to read first.
package kernel

var useAVX2 = hasAVX2()

// Vectorised reports whether the AVX2 bodies are in use.
func Vectorised() bool { return useAVX2 }

// Name is "avx2" or "portable", for result files.
func Name() string {
	if useAVX2 {
		return "avx2"
	}
	return "portable"
}

// UsePortable switches to the portable twins until restore is called.
// It is for tests, and no kernel may be running meanwhile.
func UsePortable() (restore func()) {
	was := useAVX2
	useAVX2 = false
	return func() { useAVX2 = was }
}
