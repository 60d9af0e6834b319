package benchfile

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
		"":                                        "no benchmark results",
		"PASS\nok x 1s\n":                         "no benchmark results",
		good + "BenchmarkB \t--- FAIL: B\n":       "line 2: the run failed",
		good + "FAIL\tpkg [build failed]\n":       "line 2: the run failed",
		good + "exit status 2\n":                  "line 2: the run failed",
		"BenchmarkA 1 NaN ns/op\n":                "is NaN",
		"BenchmarkA 100 5\n":                      "no numbers that can be read",
		good + "BenchmarkA \t":                    "line 2: \"BenchmarkA\" has no numbers",
		good + "BenchmarkA 1 5 ns/":               "line 2: the file is cut off",
		good + "BenchmarkA 1 5":                   "line 2: \"BenchmarkA\" has no numbers",
		good + "Benchmar" + "kA":                  "line 2: the file is cut off",
		"BenchmarkA\tlog\n" + good:                "line 1: \"BenchmarkA\" has no numbers",
		"BenchmarkA\t1 2 items\n  10\t 5 ns/op\n": "follow no benchmark",
		good + "signal: killed\n":                 "line 2: the run failed",
		`{"Action":"start"}` + "\n" + `{"Action":"output","Output":"BenchmarkA 1 5 ns/op\n"}` + "\n": "cut off",
		"B\x00e\x00":         "as UTF-8",
		good + "panic: oh\n": "line 2: the run failed",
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

func TestWhatStandsAroundAResultIsPassedOver(t *testing.T) {
	const result = "BenchmarkA-2 \t  10\t 5 ns/op\n"
	for _, text := range []string{
		strings.TrimSuffix(result, "\n"),
		"    " + result,
		"BenchmarkA-2 \tkey: a log\n3 4 items\n  10\t 5 ns/op\n",
		"BenchmarkA-2 \tno line end  10\t 5 ns/op\n",
		"BenchmarkA-2 \t" + strings.Repeat("log ", 20_000) + "\n  10\t 5 ns/op\n",
		"no line end" + result,
		"BenchmarkA 1 started\ngoos: linux\nBenchmarkA-2 \tBenchmarkA 100 started\nBenchmark done\nBenchmarkA\tN=10\nBenchmark 3 5 ms\n  10\t 5 ns/op\nPASS\n",
		"BenchmarkA\tN=1\ngoos: linux\n" + result + "BenchmarkB\tis next\nPASS\n",
		"BenchmarkB-2 \t1000000000\n" + result,
		"BenchmarkB-2 \t0\tNaN ns/op\t0 B/op\n" + result,
		"BenchmarkA\n" + result + "BenchmarkB is next\nBenchmarking\nUnit tests are done\n",
		result + "BenchmarkB \t--- SKIP: BenchmarkB\n",
		result + "panic: recovered\nsignal: killed\nPASS\n",
		result + "    a_test.go:3: it said --- FAIL\n",
		`[10:00:09] {"Action":"output","Package":"p","Output":"BenchmarkA-2 \t"}` + "\n" + `[10:00:10] {"Action":"output","Output":"10\t 5 ns/op\n"}` + "\n",
		`10:00:00 {"Action":"start","job":1}` + "\n" + result,
		"build\tbench\t[10:00:09] goos: linux\nbuild\tbench\t[10:00:10] \x1b[32m" + result,
	} {
		f, err := Read(strings.NewReader(text), "f")
		if err != nil || len(f.Results) != 1 || string(f.Results[0].Name) != "A-2" || f.Results[0].Values[0].OrigValue != 5 || f.Results[0].GetConfig("key") != "" {
			t.Errorf("%.100q: got %+v, %v", text, f, err)
		}
	}
}

func TestAnInterruptionCountsUnlessAPassFollows(t *testing.T) {
	const (
		run         = "goos: linux\nBenchmarkA 1 5 ns/op\n"
		interrupted = "Interrupted: before its verdicts\n"
	)
	for text, want := range map[string]bool{
		run + interrupted:                             true,
		run + "Noise floor: 1%\n" + interrupted:       true,
		run + interrupted + run + "PASS\n":            true,
		run + interrupted + "PASS\n":                  false,
		interrupted + run + "PASS\n":                  false,
		run + "PASS\n" + interrupted + run + "PASS\n": false,
	} {
		f, err := Read(strings.NewReader(text), "f")
		if err != nil || strings.Contains(f.Incomplete, "interrupted") != want {
			t.Errorf("%q: got %+v, %v", text, f, err)
		}
	}
}
