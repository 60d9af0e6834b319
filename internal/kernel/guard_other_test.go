//go:build !unix

package kernel

import "testing"

// guardedPages returns plain memory on systems without mprotect.
func guardedPages(_ *testing.T, pages int) []byte { return make([]byte, pages*4096) }
