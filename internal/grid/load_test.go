package grid_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/sharedtest"
)

const (
	description = "image: map.img\nresolution: 0.5\norigin: [-1, 2, 0]\nfree_thresh: 0.196\n"
	binaryPGM   = "P5\n3 2\n255\n\x00\xcd\xfe\xfe\xfe\x00"
)

// cells is binaryPGM, whose top row comes first, from the bottom up.
var cells = []grid.Cell{grid.Free, grid.Free, grid.Occupied, grid.Occupied, grid.Unknown, grid.Free}

func load(t *testing.T, yaml, picture string) (*grid.Map, error) {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "map.img"), []byte(picture), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "map.yaml"), []byte(yaml), 0o600))
	return grid.Load(filepath.Join(dir, "map.yaml"))
}

func asPNG(t *testing.T, canvas draw.Image) string {
	picture, _, err := image.Decode(bytes.NewReader([]byte(binaryPGM)))
	require.NoError(t, err)
	draw.Draw(canvas, canvas.Bounds(), picture, image.Point{}, draw.Src)
	var file bytes.Buffer
	require.NoError(t, png.Encode(&file, canvas))
	return file.String()
}

func TestEveryWayOfSavingAMapReadsTheSame(t *testing.T) {
	size := image.Rect(0, 0, 3, 2)
	palette := color.Palette{color.Gray{Y: 254}, color.Gray{Y: 205}, color.Black}
	for name, files := range map[string][2]string{
		"binary":     {description, binaryPGM},
		"comments":   {description, "P5\n# CREATOR: GIMP 2.10\n3 2 # size\n255\n\x00\xcd\xfe\xfe\xfe\x00"},
		"plain":      {description, "P2\r\n3 2\r\n255\r\n0 205 254\r\n254 254 0"},
		"16 bits":    {description, "P5 3 2 65535\n\x00\x00\xcd\xcd\xfe\xfe\xfe\xfe\xfe\xfe\x00\x00"},
		"few greys":  {description, "P2 3 2 10 0 7 10 10 10 0\n"},
		"grey PNG":   {description, asPNG(t, image.NewGray(size))},
		"16-bit PNG": {description, asPNG(t, image.NewGray16(size))},
		"colour PNG": {description, asPNG(t, image.NewNRGBA(size))},
		"palette":    {description, asPNG(t, image.NewPaletted(size, palette))},
		"negated":    {description + "negate: true", "P2 3 2 255 255 50 1 1 1 255"},
		"raw":        {description + "mode: raw", "P2 3 2 255 100 255 0 0 0 100"},
		"quoted":     {"{image: map.img, resolution: '0.5', origin: ['-1', '2', '0'], free_thresh: '0.196'}", binaryPGM},
		"windows":    {"\ufeffimage: \"map.img\"\r\nmode: Trinary\r\nresolution: 5e-1\r\norigin:\r\n- -1\r\n- 2\r\n- 0\r\nfree_thresh: 0.196\r\nauthor: me\r\n", binaryPGM},
	} {
		m, err := load(t, files[0], files[1])
		require.NoError(t, err, name)
		assert.Equal(t, cells, m.Cells, name)
		assert.Equal(t, grid.NewBox(-1, 2, 0.5, 3), m.Bounds(), name)
		assert.Equal(t, []byte(binaryPGM[11:]), m.Image().Pix, name)
	}
}

func TestBadMapsNameTheCause(t *testing.T) {
	for wanted, files := range map[string][2]string{
		`map.yaml:1: the key "resolution" is missing`:   {"image: map.img\norigin: [0, 0, 0]", binaryPGM},
		"map.yaml:2: resolution must be from":           {"image: map.img\nresolution: 0\norigin: [0, 0, 0]", binaryPGM},
		"map.yaml:3: origin must be finite":             {"image: map.img\nresolution: 1\norigin: [.inf, 0, 0]", binaryPGM},
		"map.yaml:5: occupied_thresh must be from 0":    {description + "occupied_thresh: 65", binaryPGM},
		`map.yaml:5: unknown mode "binary"`:             {description + "mode: binary", binaryPGM},
		"map.yaml: this is a pgm image":                 {binaryPGM, ""},
		"map.img: not a PGM or PNG image":               {description, "GIF89a"},
		"map.img: the image is damaged or cut short":    {description, binaryPGM[:14]},
		"map.img: the image's header is damaged":        {description, "P5 three two"},
		"9000 by 9000 pixels; a map has from 1 to 6400": {description, "P5 9000 9000 255\n"},
	} {
		_, err := load(t, files[0], files[1])
		assert.ErrorContains(t, err, wanted)
	}
}

func TestNav2sMapsLoad(t *testing.T) {
	m, err := grid.Load(sharedtest.Path(t, "nav2/maps/tb3_sandbox.yaml"))
	require.NoError(t, err)
	floor := grid.NewFloor(m)
	_, err = floor.Plan(nil, grid.Point{X: -2, Y: -0.5}, grid.Point{X: 1.7, Y: 0.5})
	assert.NoError(t, err)
	_, err = floor.Plan(nil, grid.Point{X: -2, Y: -0.5}, grid.Point{X: 8, Y: 8})
	assert.ErrorIs(t, err, grid.ErrNoPath, "the arena's wall is closed")
}

// BenchmarkScan casts 360 rays from places along the warehouse's first aisle.
func BenchmarkScan(b *testing.B) {
	floor, x := grid.NewFloor(grid.Warehouse()), 0
	var directions [360]grid.Point
	for i := range directions {
		directions[i] = grid.Pose{Yaw: float64(i) * math.Pi / 180}.Ahead(1)
	}
	for b.Loop() {
		x = (x + 1) % 360
		for _, direction := range &directions {
			floor.Range(grid.Point{X: 2 + float64(x)/20, Y: 3.01}, direction, 12)
		}
	}
}
