package page

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bfslab/bfslab/impls"
	"github.com/bfslab/bfslab/internal/benchfile"
	"github.com/bfslab/bfslab/internal/testenv"
	"github.com/chromedp/chromedp"
	"github.com/google/pprof/profile"
)

const markup = `<img/src=x><script>document.title="run"</script>`

var quiet = Options{Table: impls.List(), Warn: func(string) {}}

// samplePage has a quadratic list, and markup wherever a name can stand.
func samplePage(t *testing.T) []byte {
	text := "cpu: " + markup + "\nBenchmarkOther" + markup + " 1 5 ns/op\n"
	for round := range 6 {
		for _, family := range []string{"doorchain", "maze", "<b>family"} {
			for _, size := range []int{19, 100, 1000} {
				for i, impl := range []string{"list", "slice", "ring", "bitset", "flat", "singlepass", "auto", "<b>impl"} {
					perCell := (1 + float64(round*(i+1)%5)/100) * 80 / math.Pow(2, float64(i))
					if family == "doorchain" && impl == "list" {
						perCell *= float64(size * size)
					}
					text += fmt.Sprintf("BenchmarkDoors/family=%s/size=%d/impl=%s-2 1 %f ns/op %f ns/cell 0 allocs/op\n", family, size, impl, perCell*float64(size*size), perCell)
				}
			}
		}
	}
	file, err := benchfile.Read(strings.NewReader(text), "results")
	if err != nil {
		t.Fatal(err)
	}

	inlined := &profile.Function{ID: 1, Name: "inlined" + markup}
	caller := &profile.Function{ID: 2, Name: "internal/runtime/maps.caller"}
	location := &profile.Location{ID: 1, Line: []profile.Line{{Function: inlined}, {Function: caller}}}
	var raw strings.Builder
	(&profile.Profile{
		SampleType: []*profile.ValueType{{Type: "cpu", Unit: "nanoseconds"}},
		Sample:     []*profile.Sample{{Location: []*profile.Location{location}, Value: []int64{1e9}}},
		Location:   []*profile.Location{location}, Function: []*profile.Function{inlined, caller},
	}).Write(&raw)
	dir := t.TempDir()
	os.Mkdir(filepath.Join(dir, "doors-maze-19-list"), 0o777)
	os.WriteFile(filepath.Join(dir, "doors-maze-19-list", "cpu.pprof"), []byte(raw.String()), 0o666)

	page, err := New([]*benchfile.File{file}, Options{Table: impls.List(), ProfileDirs: []string{dir}, Warn: quiet.Warn})
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func TestPage(t *testing.T) {
	page := string(samplePage(t))
	for _, unwanted := range []string{"<script", "<b>", "<img/", "http:", "https:", "NaN", "ZgotmplZ"} {
		if strings.Contains(page, unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
	for _, wanted := range []string{`class="steep">2<`, "the queue is a slice", `>maps.caller</span><div class="callees">`, `class="runtime"`, "estimated from consecutive", "The fastest solver is", "× faster"} {
		if !strings.Contains(page, wanted) {
			t.Errorf("the page lacks %q", wanted)
		}
	}
}

func TestInABrowser(t *testing.T) {
	testenv.Long(t)
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, samplePage(t), 0o666); err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	defer stop()
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	defer stop()
	ctx, stop = chromedp.NewContext(ctx)
	defer stop()

	type observed struct {
		Title                             string
		Overflow, Images, Broken, Fetched int
		ShowsMarkup                       bool
	}
	const observe = `({
		Title: document.title,
		Overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
		Images: document.images.length,
		Broken: [...document.images].filter(image => !image.naturalWidth).length,
		Fetched: performance.getEntriesByType("resource").length,
		ShowsMarkup: document.body.innerText.includes("<script>"),
	})`
	for _, width := range []int64{360, 1200} {
		if err := chromedp.Do(ctx, chromedp.EmulateViewport(width, 800), chromedp.Navigate("file://"+filepath.ToSlash(path))); err != nil {
			t.Fatal(err)
		}
		got, err := chromedp.Run(ctx, chromedp.Evaluate[observed](observe))
		if want := (observed{Title: "bfslab report", Images: max(got.Images, 12), ShowsMarkup: true}); err != nil || got != want {
			t.Errorf("%d pixels wide: got %+v, %v; want %+v", width, got, err, want)
		}
	}
}

func pageOf(t *testing.T, rounds int, nanoseconds float64) (allocated uint64, err error) {
	var text strings.Builder
	for i := range 2 * rounds {
		fmt.Fprintf(&text, "BenchmarkFire/family=maze/size=19/impl=%s 1 %g ns/op\n", []string{"list", "slice"}[i%2], 1+nanoseconds*float64(i%2)+float64(i%7))
	}
	file, err := benchfile.Read(strings.NewReader(text.String()), "results")
	if err != nil {
		t.Fatal(err)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = New([]*benchfile.File{file}, quiet)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, err
}

func TestWorkGrowsAsTheRoundsDo(t *testing.T) {
	few, _ := pageOf(t, 300, 100)
	if many, err := pageOf(t, 3000, 100); err != nil || many > 15*few {
		t.Errorf("%d bytes for ten times the rounds of %d, %v", many, few, err)
	}
}

func TestAnImpossibleTimeIsRefused(t *testing.T) {
	if _, err := pageOf(t, 6, 1.7e308); err == nil || !strings.Contains(err.Error(), "impl=slice") {
		t.Errorf("got %v", err)
	}
}

func TestOnlyRunsOfTheSameCodeSettingsAndGridsArePooled(t *testing.T) {
	const v3 = "Bfslab settings: "
	for _, c := range []struct {
		old, new, family string
		pooled           bool
	}{
		{"commit: a", "commit: a", "maze", true},
		{"commit: a", v3 + "commit=a build=1", "maze", true},
		{v3 + "commit=a+changes build=1", v3 + "commit=a+changes build=1 counts=none", "maze", true},
		{v3 + "commit=a build=1 inputs=g:1", v3 + "commit=a build=1 inputs=g:1", "g", true},
		{"commit: a", "commit: b", "maze", false},
		{"", "", "maze", false},
		{"commit: a+changes", "commit: a+changes", "maze", false},
		{"commit: a", "commit: a", "g", false},
		{v3 + "commit=a+changes build=1", v3 + "commit=a+changes build=2", "maze", false},
		{v3 + "commit=a gogc=100", v3 + "commit=a gogc=400", "maze", false},
		{v3 + "commit=a build=1 inputs=g:1", v3 + "commit=a build=1 inputs=g:2", "g", false},
	} {
		read := func(name string, texts ...string) *benchfile.File {
			file, err := benchfile.Read(strings.NewReader(strings.Join(texts, "")), name)
			if err != nil {
				t.Fatal(err)
			}
			return file
		}
		old := c.old + "\nBenchmarkFire/family=" + c.family + "/size=9/impl=ring 1 5 ns/op 1000 allocs/op\n"
		new := c.new + "\nBenchmarkFire/family=" + c.family + "/size=9/impl=ring 1 5 ns/op 3468 allocs/op\n"
		ways := [][]*benchfile.File{{read("old", old), read("new", new)}}
		if c.old != c.new {
			ways = append(ways, []*benchfile.File{read("joined", old, new)})
		}
		for _, files := range ways {
			var warnings string
			page, err := New(files, Options{Warn: func(warning string) { warnings += warning }})
			if err != nil || strings.Contains(string(page), ">2,234<") != c.pooled || strings.Contains(warnings, "bfslab compare") == c.pooled {
				t.Errorf("%+v in %d files: warnings %q, %v", c, len(files), warnings, err)
			}
		}
	}
}

func TestAPageWarnsOfMixedRunsAndKeepsTheLaddersOrder(t *testing.T) {
	file, err := benchfile.Read(strings.NewReader(`Bfslab settings: commit=a gogc=100
BenchmarkFire/family=maze/size=9/impl=slice 1 5 ns/op 111 allocs/op
BenchmarkFire/family=maze/size=9/impl=list 1 5 ns/op 222 allocs/op
Bfslab settings: commit=b gogc=400
BenchmarkFire/family=maze/size=8/impl=list 1 5 ns/op
`), "joined")
	if err != nil {
		t.Fatal(err)
	}
	var warnings string
	page, err := New([]*benchfile.File{file}, Options{Warn: func(warning string) { warnings += warning }})
	if err != nil || !strings.Contains(warnings, "differ in gogc: 100, 400") || !strings.Contains(warnings, "differ in commit: a, b") {
		t.Errorf("warnings %q, %v", warnings, err)
	}
	_, afterList, _ := strings.Cut(string(page), ">222<")
	if !strings.Contains(afterList, ">111<") {
		t.Error("slice's allocations do not follow list's")
	}
}

func TestRoundsOfDifferentSolversAreNotPaired(t *testing.T) {
	run := func(other string, listTime, otherTime int) string {
		const line = "BenchmarkFire/family=maze/size=9/impl=%s 1 %d ns/op\n"
		round := fmt.Sprintf(line+line, "list", listTime, other, otherTime)
		return "Bfslab settings: commit=a build=1\n" + strings.Repeat(round, 6) + "Noise floor: 1.3%\nPASS\n"
	}
	calm := run("ring", 100, 25)
	busy := run("slice", 400, 200)
	counted := "Bfslab settings: commit=a build=1\nBenchmarkFire/family=maze/size=9/impl=list 1 7 instructions/cell\n"
	for _, texts := range [][]string{{calm, busy, counted}, {calm + busy}} {
		var files []*benchfile.File
		for i, text := range texts {
			file, err := benchfile.Read(strings.NewReader(text), fmt.Sprint("file", i))
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		page, err := New(files, quiet)
		for _, want := range []string{"ring, 4× faster than list", "slice, 2× faster than list", "1.3%, from one solver against itself"} {
			if err != nil || !strings.Contains(string(page), want) {
				t.Errorf("in %d files the page lacks %q: %v", len(files), want, err)
			}
		}
	}
}

func TestTheClassicRunLeadsThePageAndStaysOutOfTheLadder(t *testing.T) {
	read := func(name, text string) *benchfile.File {
		file, err := benchfile.Read(strings.NewReader(strings.Repeat(text, 6)), name)
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	const line = "BenchmarkFire/family=dense/size="
	classic := read("classic", line+"100/impl=list 1 10.4e6 ns/op 20 ns/cell 4e6 peak-B\n"+line+"100/impl=slice 1 5.2e6 ns/op 10 ns/cell 0 peak-B\n"+
		line+"1000/impl=list 1 120e6 ns/op 30 ns/cell 8e6 peak-B\n"+line+"1000/impl=slice 1 40e6 ns/op 10 ns/cell 2e6 peak-B\n")
	rest := read("ladder", line+"1000/impl=list 1 8 ns/op\n"+line+"1000/impl=ring 1 2 ns/op\n"+line+"1000/impl=flat 1 1 ns/op 1 ns/cell\n"+line+"9/impl=flat 1 1 ns/op 1 ns/cell\n")
	page, err := New([]*benchfile.File{rest, classic}, quiet)
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(string(page), "<body>")
	testenv.Golden(t, "classic", imageData.ReplaceAllString(body, ""))
}

var imageData = regexp.MustCompile(`base64,[^"]*`)

func TestOnlySimulatedCountsMayHaveOtherKernels(t *testing.T) {
	for source, warns := range map[string]bool{"simulated": false, "hardware": true} {
		var files []*benchfile.File
		for _, settings := range []string{"kernel=avx512", "kernel=avx2 counts=" + source} {
			file, err := benchfile.Read(strings.NewReader("Bfslab settings: "+settings+"\nBenchmarkFire/family=maze/size=9/impl=list 1 5 ns/op\n"), settings)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		var p page
		p.describeRuns(files)
		if slices.Contains(p.Warnings, "the results differ in kernel: avx2, avx512") != warns {
			t.Errorf("%s counts: warnings %q", source, p.Warnings)
		}
	}
}

func TestSamplesBesideDifferentHeapsAreNotPooled(t *testing.T) {
	const line = "Benchmark%s/family=dense-exit/size=1000/live=%s/impl=stamps 1 5 ns/op %d p99-ns 9 peak-B\n"
	round := fmt.Sprintf(line, "Load", "0MB", 100) + fmt.Sprintf(line, "Load", "256MB", 300) +
		fmt.Sprintf(line, "Owner", "256MB/owner=search", 900) + fmt.Sprintf(line, "Owner", "256MB/owner=pool", 400)
	file, err := benchfile.Read(strings.NewReader(strings.Repeat(round, 6)), "service")
	if err != nil {
		t.Fatal(err)
	}
	page, err := New([]*benchfile.File{file}, quiet)
	for _, want := range []string{"<td>100 ns</td>", "<td>300 ns</td>", "A p99 of 400 ns from a pool, against 900 ns with a new stamps"} {
		if err != nil || !strings.Contains(string(page), want) || strings.Contains(string(page), "The classic five") {
			t.Errorf("the page lacks %q, or has the classic five: %v", want, err)
		}
	}
}
