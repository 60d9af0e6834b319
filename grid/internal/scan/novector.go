//go:build !(amd64 || arm64) || purego

package scan

// These stand in for the assembly so that the callers compile. None is called.

func othersVector(*int32, *byte, int, *[16]byte) int    { panic("no vector code") }
func translateVector(*byte, *byte, int, *Alphabet) bool { panic("no vector code") }
