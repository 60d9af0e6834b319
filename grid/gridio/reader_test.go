package gridio_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/gridio"
	"github.com/bfslab/bfslab/internal/reference/answer"
	"github.com/bfslab/bfslab/internal/reference/sample"
)

func ExampleReader() {
	reader := gridio.NewReader(strings.NewReader("2\n3 1\n#@*\n3 1\n#@?\n"), gridio.Options{Name: "cases.txt"})
	for {
		g, err := reader.Read()
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(reader.Format(), g.Rows(), g.Cols(), string(g.Cells()))
	}
	// Output:
	// bapc 1 3 #JF
	// cases.txt: case 2, line 5, column 3: '?' is not a symbol of this format (bapc has # . @ *); replace it
}

func mustRead(t testing.TB, path string) []byte {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func inputs(t testing.TB, folder string) []string {
	paths, _ := filepath.Glob("testdata/" + folder + "/*.in")
	if len(paths) == 0 {
		t.Fatal("no inputs in", folder)
	}
	return paths
}

func TestOrdinaryForms(t *testing.T) {
	for _, path := range inputs(t, "forms") {
		grids, err := gridio.ReadAll(bytes.NewReader(mustRead(t, path)), gridio.Options{})
		got := ""
		for _, g := range grids {
			got += answer.Right(g).String() + "\n"
		}
		if want := string(mustRead(t, strings.TrimSuffix(path, "in")+"out")); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", path, got, err, want)
		}
	}
}

// A refusal is how many grids come first, the place, and part of the cause.
type refusal struct {
	grids, line, column int
	cause               string
}

func (want refusal) check(t *testing.T, name string, input io.Reader, format gridio.Format) {
	t.Helper()
	grids, err := gridio.ReadAll(input, gridio.Options{Format: format})
	got, ok := errors.AsType[*gridio.Error](err)
	if !ok || len(grids) != want.grids || got.Case != want.grids+1 || got.Line != want.line || got.Column != want.column || !strings.Contains(got.Cause, want.cause) {
		t.Errorf("%q: got %d grids and %v; want %+v", name, len(grids), err, want)
	}
}

func TestRefusedFiles(t *testing.T) {
	want := map[string]refusal{
		"cut-off":             {2, 11, 1, "3 cases were announced and the input ends after 2"},
		"empty":               {0, 1, 1, "holds no grid"},
		"more-than-announced": {1, 7, 1, "1 case was announced and more follows"},
		"no-start":            {0, 1, 1, "no start S"},
		"short-row":           {0, 4, 1, "has 3 cells where the size line (line 2) declares 4"},
		"size-swapped":        {0, 3, 1, "look swapped"},
		"too-large":           {0, 2, 1, "limit of 100,000 cells a side and 100 million"},
		"two-ellipses":        {0, 2, 3, "two ellipsis characters"},
		"two-runners":         {0, 4, 3, "second runner"},
		"unknown-symbol":      {0, 4, 3, "'?' is not a symbol of this format (uva has # . J F)"},
	}
	for _, path := range inputs(t, "refused") {
		want[strings.TrimSuffix(filepath.Base(path), ".in")].check(t, path, bytes.NewReader(mustRead(t, path)), "")
	}
}

func TestAmbiguityIsRefused(t *testing.T) {
	for input, want := range map[string]refusal{
		"Sample\n###\n#J.\n":                          {0, 1, 3, "if it is a title"},
		"```###\n#J#\n```\n":                          {0, 1, 4, "shares its line"},
		"```SX\n.G\n```\n":                            {0, 1, 4, "shares its line"},
		"```\n###\n#J#\n```#.#\n":                     {0, 4, 4, "shares its line"},
		"2 3\n#,#,#\n,J,…\n":                          {0, 3, 4, "empty field"},
		"2 3\n###\n J…\n":                             {0, 3, 2, "indented further"},
		"S\tX\tG\n\t\t\nX\tX\tX\n":                    {0, 2, 1, "empty fields"},
		"\t#\t#\n#\tJ\t\n":                            {0, 2, 1, "another column"},
		" ##\n#J \n":                                  {0, 2, 1, "another column"},
		"#?#\n#J.\n":                                  {0, 1, 2, "'?'"},
		"###\nnote\n#J.\n":                            {0, 2, 1, "'n'"},
		"#J.\n1 3\n#J.\n":                             {0, 2, 1, "no size line"},
		"#J#\n#.\n":                                   {0, 2, 1, "the first has 3"},
		"#…\n#J.\n":                                   {0, 1, 2, "cannot be told"},
		"11624 - Fire!\n1 1\nJ\n":                     {0, 1, 1, "not a count or a size"},
		"-1\n1 1\nJ\n":                                {0, 1, 1, "not a count or a size"},
		"1 99999999999999999999\nJ\n":                 {0, 1, 1, "over the limit"},
		"0 5\n":                                       {0, 1, 1, "at least 1"},
		"1 4\nsaAG\n":                                 {0, 2, 1, "lower-case"},
		"1 3\nS.G\n1 3\nSxB\n":                        {1, 4, 2, "lower-case"},
		"1 3\n#a.\n":                                  {0, 2, 2, "write the CSES runner as"},
		"1 3\n#J*\n":                                  {0, 2, 3, "cannot be mixed"},
		"1 1\nJ\n1 1\nS\n":                            {1, 4, 1, "cannot be mixed"},
		"1 3\nA.A\n":                                  {0, 2, 3, "second runner A"},
		"2 2\nA.\n#A\n":                               {0, 3, 2, "second runner A"},
		"1 1\nJ\n2 3\nJ..\n..J\n":                     {1, 5, 3, "second runner J, after the one at line 4, column 1"},
		"1 1\nS\n1 3\nS.S\n":                          {1, 4, 3, "second start S"},
		"1 3\n#J #\n":                                 {0, 2, 3, "never a blank"},
		"2 3\n#J#\n# # #\n":                           {0, 3, 1, "never a blank"},
		"1 3\n#,,J,#\n":                               {0, 2, 3, "empty field"},
		"1 3\n#\t\tJ\t#\n":                            {0, 2, 3, "empty field"},
		"# J   #\n# #   #\n":                          {0, 1, 6, "empty field"},
		"#,J\n,,\n#,#\n":                              {0, 2, 1, "empty fields"},
		",J,#\n,#,#\n":                                {0, 1, 1, "empty field"},
		"1 2\nSG\n0 0\n1 2\nSG\n":                     {1, 4, 1, "follows the closing \"0 0\""},
		"1 2\nSG\n\x1a1 2\nSG\n":                      {1, 3, 1, "end-of-file byte"},
		"1\x00 \x001\x00\n\x00J\x00":                  {0, 1, 2, "as UTF-8"},
		"\x001\x00 \x001\x00\n\x00J":                  {0, 1, 1, "as UTF-8"},
		"1 2\nJ\x00\n":                                {0, 2, 2, "as UTF-8"},
		"2 2\nSG\x1a\nXX\n":                           {0, 3, 1, "end-of-file byte"},
		"```\n1 1\nJ\n```\n1 1\nJ\n":                  {1, 5, 1, "follows the closing"},
		"1 2\nJ.\n##\n":                               {1, 3, 1, "follows the last row of case 1"},
		"1 3\n#J.\n#o.\n1 1\nJ\n":                     {1, 3, 1, "expected a size line"},
		"1 3\n#J.\n???\n1 1\nJ\n":                     {1, 3, 1, "expected a size line"},
		"1 4\nS.aG\nAbqB\n1 1\nS\n":                   {1, 3, 1, "expected a size line"},
		"1 4\nS..G\nXq XX\n1 1\nS\n":                  {1, 3, 1, "expected a size line"},
		"1 3\n#J.\nnote\n###\n":                       {1, 3, 1, "no size line"},
		"1 3\n#J.\nSample Output\n2\n":                {1, 3, 1, "no size line"},
		"3 2\nJ.\n##\n":                               {0, 4, 1, "the input ends after 2 of the 3 rows"},
		"3 2\nJ.\n1 1\nJ\n":                           {0, 3, 1, "after 1 of the 3 rows"},
		"2 3\n##\n#J.\n":                              {0, 2, 1, "2 cells where the size line (line 1) declares 3"},
		"2 3\n###\n#@.\n":                             {0, 2, 1, "look swapped"},
		"1 3\nS.…G\n":                                 {0, 2, 1, "4 cells"},
		"1 3\nJ\x1b.\n":                               {0, 2, 2, `'\x1b'`},
		"type octile\nheight 1\nmap\n.\n":             {0, 3, 1, "header"},
		"type octile\nheight 1\nwidth 1\nmap\n.\n.\n": {1, 6, 1, "follows the last row"},
	} {
		want.check(t, input, strings.NewReader(input), "")
	}
	refusal{0, 2, 1, "check --format"}.check(t, "override", strings.NewReader("1 1\n@\n"), gridio.UVa)
}

func TestWhatIsRead(t *testing.T) {
	for input, want := range map[string]string{
		"1 3\n.A.\n":                 "cses .J.",
		"2 2\nA.\n#m\n":              "cses J./#F",
		"2 2\nA.\n.S\n":              "poj A./.S",
		"1 3\nsxg\n":                 "poj SXG",
		"1 2 3\n…\n#…\n@…\n":         "bapc ../#./J.",
		"1 2 3\n…\nJ…\n":             "uva .../J..",
		"Cases\n1 2\nJ.\n0 0\n":      "single J.",
		"~~~text\n#J\n##\n~~~\n":     "single #J/##",
		"1\n#J\n##\n":                "uva #J/##",
		"\"1\",\"2\"\n\"J\",\"#\"\n": "single J#",
		"1 5\n\xa0S\x85G\n":          "poj S...G",
		"```c\n#J\n  ##\n```\n\f\n":  "single #J/##",
		"0\n":                        "",
		"type octile\nwidth 7\nheight 1\nmap\n.GS@OTW": "map ...####",
	} {
		reader := gridio.NewReader(strings.NewReader(input), gridio.Options{})
		got := ""
		g, err := reader.Read()
		if err == nil {
			got = string(reader.Format()) + " " + strings.Join(strings.Fields(sample.Text(g)), "/")
			_, err = reader.Read()
		}
		if got != want || err != io.EOF {
			t.Errorf("%q: got %q, %v; want %q", input, got, err, want)
		}
	}
}

func TestTitlesBetweenCases(t *testing.T) {
	for _, title := range []string{"Sample", "Example", "Case 2:", "Case #2", "## Sample input 2", "Test\n\nInput", "样例"} {
		for _, c := range []string{"1 6\n#J...#\n", "1 6\nXSaA.G\n"} {
			for _, input := range []string{c + title + "\n" + c, "2\n" + title + "\n" + c + "\n" + title + "\n" + c} {
				if grids, err := gridio.ReadAll(strings.NewReader(input), gridio.Options{}); err != nil || len(grids) != 2 {
					t.Errorf("%q: %d grids, %v", input, len(grids), err)
				}
			}
		}
	}
}

func TestAWarehousesStationsAreFloor(t *testing.T) {
	text := mustRead(t, "testdata/warehouse.map")
	grids, err := gridio.ReadAll(bytes.NewReader(text), gridio.Options{})
	if err != nil || bytes.Count(grids[0].Cells(), []byte("#")) != bytes.Count(text, []byte("@")) {
		t.Error("wrong walls, or", err)
	}
}

func TestEachKindOfRepairIsReportedOnce(t *testing.T) {
	var warnings []string
	options := gridio.Options{Name: "a\nb", Warn: func(message string) { warnings = append(warnings, message) }}
	if _, err := gridio.ReadAll(strings.NewReader("Sample\nInput\n1 4\nS…\n1 4\n…S\n```\n"), options); err != nil {
		t.Fatal(err)
	}
	if len(warnings) != 2 || !strings.HasPrefix(warnings[0], `"a\nb": lines 1-2`) || !strings.Contains(warnings[1], "line 4") {
		t.Errorf("got %q", warnings)
	}
}

type repeating byte

func (r repeating) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(r)
	}
	return len(p), nil
}

func TestClaimsCostNoMemory(t *testing.T) {
	for name, c := range map[string]struct {
		input io.Reader
		want  refusal
	}{
		"a size line":     {strings.NewReader("10000 10000\nJ\n"), refusal{0, 2, 1, "1 cell where"}},
		"an endless line": {io.MultiReader(strings.NewReader("3 3\n"), repeating('.')), refusal{0, 2, 1, "over 1 MB"}},
		"endless zeros":   {repeating(0), refusal{0, 1, 1, "zero byte"}},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		c.want.check(t, name, c.input, "")
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 16e6 {
			t.Errorf("%s cost %d bytes", name, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestLongestRowsFromAPipe(t *testing.T) {
	const rows = 200 // more cells than are allocated on trust
	row := strings.Repeat(".", grid.MaxSide) + "\r\n"
	input := fmt.Sprintf("%d %d\n%sJ%s", rows, grid.MaxSide, strings.Repeat(row, rows-1), row[1:]) +
		fmt.Sprintf("1 %d\nJ%s\n", grid.MaxSide, strings.Repeat(", .", grid.MaxSide-1))
	grids, err := gridio.ReadAll(io.MultiReader(strings.NewReader(input)), gridio.Options{})
	if err != nil || len(grids) != 2 || grids[0].(*grid.Fire).Start() != (rows-1)*grid.MaxSide || grids[1].Cols() != grid.MaxSide {
		t.Errorf("got %d grids, %v", len(grids), err)
	}
}

type forbidden struct{ t *testing.T }

func (f forbidden) Read([]byte) (int, error) {
	f.t.Error("read on after the case was complete")
	return 0, io.EOF
}

func TestACaseNeedsNoFurtherInput(t *testing.T) {
	for _, input := range []string{"2\n1 2\nJ.\n", "1 2\rSG\r", "1 9\nS…\n", "\xff\xfe1\x00 \x001\x00\n\x00J\x00\n\x00"} {
		if _, err := gridio.NewReader(io.MultiReader(strings.NewReader(input), forbidden{t}), gridio.Options{}).Read(); err != nil {
			t.Errorf("%q: %v", input, err)
		}
	}
}

func TestOnlyRecycledMemoryIsReused(t *testing.T) {
	reader := gridio.NewReader(strings.NewReader("1 2\nJ.\n1 2\n.J\n1 2\nJ#\n"), gridio.Options{})
	first, _ := reader.Read()
	second, _ := reader.Read()
	memory := &second.Cells()[0]
	reader.Recycle(second)
	if third, _ := reader.Read(); &third.Cells()[0] != memory || string(third.Cells()) != "J#" || string(first.Cells()) != "J." {
		t.Error("want the first grid kept, and the third in the second's memory")
	}
}

func TestRealMaps(t *testing.T) {
	corpus := os.Getenv("BFSLAB_CORPUS")
	if corpus == "" {
		t.Skip("BFSLAB_CORPUS is not set")
	}
	for name, side := range map[string]int{"16room_000.map": 512, "maze512-1-0.map": 512, "Berlin_0_1024.map": 1024} {
		text := mustRead(t, filepath.Join(corpus, name))
		grids, err := gridio.ReadAll(bytes.NewReader(text), gridio.Options{})
		if err != nil || grids[0].Rows() != side || bytes.Count(grids[0].Cells(), []byte(".")) != bytes.Count(text, []byte(".")) {
			t.Errorf("%s: wrong terrain, or %v", name, err)
		}
	}
}

func sameGrids(a, b []grid.Grid) bool {
	return slices.EqualFunc(a, b, func(a, b grid.Grid) bool {
		return grid.ProblemOf(a) == grid.ProblemOf(b) && a.Cols() == b.Cols() && bytes.Equal(a.Cells(), b.Cells())
	})
}
