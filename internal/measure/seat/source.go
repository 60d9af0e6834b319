package seat

import _ "embed"

// Source is the file that workers are built from.
//
//go:embed seat.go
var Source string
