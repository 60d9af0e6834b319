package gen

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bfslab/bfslab/grid"
	"github.com/bfslab/bfslab/grid/route"
	"github.com/bfslab/bfslab/internal/reference/sample"
	"github.com/bfslab/bfslab/internal/reference/spread"
)

func ExampleSeries() {
	g, err := Series{Family: "maze", Rows: 9, Cols: 15, Seed: 1}.Fire(0)
	if err != nil {
		panic(err)
	}
	fmt.Println(g.Rows(), g.Cols(), route.Escape(g).Escapes)
	// Output: 9 15 true
}

func exitsOf(g *grid.Fire) (exits int, nearest int32) {
	var f spread.Field
	f.Fill(spread.Shape{Rows: g.Rows(), Cols: g.Cols()}, g.Cells(), wall, int32(g.Start()))
	for _, cell := range slices.Backward(f.Order) {
		if g.OnBorder(int(cell)) {
			exits, nearest = exits+1, f.Distance[cell]
		}
	}
	return exits, nearest
}

func TestFireEndingsAndExits(t *testing.T) {
	for _, f := range families {
		if f.only != "" {
			continue
		}
		var seen [endings]int
		var exitCounts []int
		for index := range 12 {
			g, err := Series{Family: f.name, Rows: 200, Cols: 200, Seed: 1}.Fire(index)
			if err != nil {
				t.Fatal(err)
			}
			exits, nearest := exitsOf(g)
			exitCounts = append(exitCounts, exits)
			switch way := route.Escape(g); {
			case way.WalledIn:
				t.Errorf("%s case %d has no exit", f.name, index)
			case !way.Escapes:
				seen[trapped]++
			case len(way.Steps) > int(nearest):
				seen[detour]++
			default:
				seen[safe]++
			}
		}
		t.Log(f.name, "endings", seen, "exits", exitCounts)
		if slices.Contains(seen[:], 0) || seen[trapped] != 4 {
			t.Errorf("%s: safe, detour and trapped come %v times in 12", f.name, seen)
		}
		if most := slices.Max(exitCounts); slices.Min(exitCounts) != 1 || f.fewExits && most > 5 || !f.fewExits && most < 400 {
			t.Errorf("%s: exits %v", f.name, exitCounts)
		}
	}
}

func TestDoorsOpenInTurn(t *testing.T) {
	for _, f := range families {
		for index := 0; index < 4 && f.only != grid.ProblemFire; index++ {
			g, err := Series{Family: f.name, Rows: 100, Cols: 100, Seed: 1}.Doors(index)
			if err != nil {
				t.Fatal(err)
			}
			wantFound := index%2 == 0
			if found := route.Treasure(g).Found; found != wantFound {
				t.Errorf("%s case %d: found = %v", f.name, index, found)
			}
			if opened := spread.Explore(g).Opened; wantFound && (len(opened) != 5 || f.only == "" && !slices.IsSorted(opened)) {
				t.Errorf("%s case %d opens the letters %v", f.name, index, opened)
			}
		}
	}
}

func TestEverySizeWorks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, family := range Families() {
		for round := range 400 {
			series := Series{Family: family.Name, Rows: MinSide + random.IntN(12), Cols: MinSide + random.IntN(12), Seed: random.Uint64()}
			if round < 2 {
				series.Rows, series.Cols = []int{MinSide, 5000}[round], []int{5000, MinSide}[round]
			}
			for _, problem := range family.Problems {
				if g, err := series.Grid(problem, round); err != nil || g.Rows() != series.Rows || g.Cols() != series.Cols {
					t.Fatalf("%+v case %d: %v", series, round, err)
				}
			}
		}
	}
}

func TestMapsKeepTheirTerrain(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for round := range 3000 {
		rows, cols, walls := 1+random.IntN(24), 1+random.IntN(24), random.IntN(70)
		cells := make([]byte, rows*cols)
		for i := range cells {
			cells[i] = floor
			if i != len(cells)/2 && random.IntN(100) < walls {
				cells[i] = wall
			}
		}
		terrain, _ := grid.NewTerrain(rows, cols, cells)
		series := Series{Map: terrain, Seed: 1}
		fire, err := series.Fire(round)
		if err != nil || route.Escape(fire).WalledIn {
			t.Fatalf("round %d: no exit, or %v, on\n%s", round, err, sample.Text(terrain))
		}
		doors, err := series.Doors(round)
		if err != nil {
			t.Fatal(err)
		}
		for i, symbol := range cells {
			if (symbol == wall) != (doors.Cells()[i] == grid.DoorsWall) || symbol == floor && fire.Cells()[i] == wall {
				t.Fatalf("round %d: cell %d changed", round, i)
			}
		}
	}
}

func TestWallsHaveTheirShare(t *testing.T) {
	for _, percent := range []int{0, 7, 40} {
		g, err := Series{Family: fmt.Sprintf("walls%02d", percent), Rows: 202, Cols: 502, Seed: 1}.Doors(0)
		if err != nil {
			t.Fatal(err)
		}
		if inside := bytes.Count(g.Cells(), []byte{grid.DoorsWall}) - 2*(202+500); abs(inside-1000*percent) > 500 {
			t.Errorf("%d%%: %d walls in 100,000 cells", percent, inside)
		}
	}
}

func TestBadSeries(t *testing.T) {
	for want, series := range map[string]Series{
		"open, sparse":              {Family: "nope", Rows: 20, Cols: 20},
		"for fire":                  {Family: "doorchain", Rows: 20, Cols: 20},
		"to walls40":                {Family: "walls41", Rows: 20, Cols: 20},
		"dense-exit, dense-trapped": {Family: "dense-near", Rows: 20, Cols: 20},
		"has no scenes":             {Family: "inferno-exit", Rows: 20, Cols: 20},
		"at least 9":                {Family: "open", Rows: 8, Cols: 20},
		"over the limit":            {Family: "open", Rows: 20000, Cols: 20000},
	} {
		if _, err := series.Fire(0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", series, err, want)
		}
	}
}

// A family, size and seed give the same grid for good: never update these sums.
func TestGridsNeverChange(t *testing.T) {
	want := map[string]string{
		"open":        "ae9bf4a9d9213daf",
		"sparse":      "5c6505c8c04f83e0",
		"dense":       "4f8c4400c2204d4a",
		"percolation": "9c0dd4c2e9a01d8f",
		"rooms":       "d2743e589538ab03",
		"maze":        "7bd04231ce94cffd",
		"corridor":    "cdc287c1ed3fa55e",
		"inferno":     "f27a7ad080d3cb8d",
		"doorchain":   "11f3692fd87be016",
		"walls07":     "29ea30f87dff5792",
		"map":         "5fd87204ed52e095",
	}
	terrain, _ := grid.NewTerrain(40, 50, slices.Concat(slices.Repeat([]byte("...#......#"), 181), []byte("#........")))
	for name := range want {
		sum := sha256.New()
		for index := range 36 {
			series := Series{Family: name, Rows: 19 + 3*index, Cols: 100 - index, Seed: uint64(index / 12)}
			if name == "map" {
				series.Map = terrain
			}
			for _, problem := range []grid.Problem{grid.ProblemFire, grid.ProblemDoors} {
				if g, err := series.Grid(problem, index); err == nil {
					sum.Write(g.Cells())
				}
			}
		}
		if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want[name] {
			t.Errorf("%q: %q,", name, got)
		}
	}
	if len(want) != len(families)+2 {
		t.Error("a family has no sum")
	}
}
