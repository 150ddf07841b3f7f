//go:build linux

package interop

import (
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/sharedtest"
)

const cellSize = 0.05

// depot returns the depot map or one of its masks, which come with nav2_bringup from Jazzy on.
// Distros differ in where they put its origin, so this puts it on the open floor.
func depot(t *testing.T, name string) string {
	path := share(t, "nav2_bringup", "maps", name+".yaml")
	if !exists(path) {
		path = sharedtest.Path(t, "nav2/maps/"+name+".yaml")
	}
	return overlaid(t, path, fmt.Sprintf("{image: %q, origin: [-7.14, -7.83, 0]}", strings.TrimSuffix(path, "yaml")+"pgm"))
}

// writeMap writes a map that is free but for some boxes, whose edges must be those of cells.
func writeMap(t *testing.T, bounds grid.Box, occupied ...grid.Box) string {
	floor := grid.NewMap(bounds, cellSize)
	for _, box := range occupied {
		const inset = cellSize / 2 // or the cells next to it would count as touched
		floor = floor.Painted(grid.Occupied, grid.NewBox(box.Min.X+inset, box.Min.Y+inset, box.Max.X-inset, box.Max.Y-inset))
	}
	image, err := os.Create(filepath.Join(t.TempDir(), "map.png"))
	require.NoError(t, err)
	defer image.Close()
	require.NoError(t, png.Encode(image, floor.Image()))
	return writeFile(t, "map.yaml", fmt.Sprintf("{image: %q, mode: trinary, resolution: %g, origin: [%g, %g, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.25}",
		image.Name(), cellSize, bounds.Min.X, bounds.Min.Y))
}

// room is small, and has the robot's start near its west end.
var room = grid.NewBox(-1.5, -2.5, 5, 2.5)

func writeRoom(t *testing.T, inside ...grid.Box) string {
	const thick = 2 * cellSize
	west, south, east, north := room.Min.X, room.Min.Y, room.Max.X, room.Max.Y
	return writeMap(t, room, append(inside,
		grid.NewBox(west, south, east, south+thick), grid.NewBox(west, north-thick, east, north),
		grid.NewBox(west, south, west+thick, north), grid.NewBox(east-thick, south, east, north))...)
}
