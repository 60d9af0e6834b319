//go:build !unix

package testenv

import "testing"

// Pages returns plain memory on systems without mprotect.
func Pages(_ *testing.T, pages int) []byte { return make([]byte, pages*4096) }
