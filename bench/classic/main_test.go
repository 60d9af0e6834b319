package classic

import (
	"testing"

	"github.com/bfslab/bfslab/internal/measure/gobench"
)

// A copy of classic_test.go runs without this, on go test's own defaults.
func TestMain(m *testing.M) { gobench.Main(m, "300ms") }
