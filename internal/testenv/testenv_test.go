package testenv

import "testing"

func TestOnlyOurVariableStartsTheLongTests(t *testing.T) {
	t.Setenv("CI", "true")
	for value, want := range map[string]bool{"": false, "1": true} {
		t.Setenv("BFSLAB_LONG_TESTS", value)
		if Full() != want {
			t.Errorf("with %q, the long tests run: %v", value, Full())
		}
	}
}
