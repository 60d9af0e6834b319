package grid

// Terrain is walls and floor with nothing placed on them, such as a real map.
type Terrain struct{ area }

// NewTerrain checks cells, which are row by row and each Floor or FireWall,
// and takes them over.
func NewTerrain(rows, cols int, cells []byte) (*Terrain, error) {
	a, err := newArea(rows, cols, cells)
	if err != nil {
		return nil, err
	}
	for cell := range a.features(&fireTerrain) {
		return nil, a.unknownSymbol(cell, "# .")
	}
	return &Terrain{a}, nil
}
