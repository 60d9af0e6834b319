package results

import (
	"strings"
	"testing"
)

func TestWindowsFiles(t *testing.T) {
	const clean = "cpu: x\nBenchmarkA-2 1 5 B/op\nNoise floor: 2.5%\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	utf16 := "\xff\xfe" + strings.Join(strings.Split(crlf, ""), "\x00") + "\x00"
	for _, text := range []string{clean, crlf, "\ufeff" + crlf, utf16, strings.ReplaceAll(clean, "\n", "\r")} {
		f, err := Read(strings.NewReader(text), "f")
		if err != nil || len(f.Results) != 1 || f.Results[0].GetConfig("cpu") != "x" || f.Results[0].Values[0].Unit != "B/op" || f.NoiseFloor != 0.025 {
			t.Errorf("%q: got %+v, %v", text, f, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	const good = "BenchmarkA 1 5 ns/op\n"
	for text, want := range map[string]string{
		"":                                  "no benchmark results",
		"PASS\nok x 1s\n":                   "no benchmark results",
		good + "BenchmarkB \t--- FAIL: B\n": "line 2: the run failed",
		good + "FAIL\tpkg [build failed]\n": "line 2: the run failed",
		good + "exit status 2\n":            "line 2: the run failed",
		"BenchmarkA 1 NaN ns/op\n":          "is NaN",
		"BenchmarkA 100 5\n":                "missing units",
		good + "panic: oh\n":                "line 2: the run failed",
	} {
		if _, err := Read(strings.NewReader(text), "f"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestAnEndlessFileIsRefused(t *testing.T) {
	if _, err := Read(zeros{}, "f"); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestALongLogLineIsPassedOver(t *testing.T) {
	const good = "BenchmarkA 1 5 ns/op\n"
	if f, err := Read(strings.NewReader(good+strings.Repeat("log ", 20_000)+"\n"+good), "f"); err != nil || len(f.Results) != 2 {
		t.Errorf("got %+v, %v", f, err)
	}
}
