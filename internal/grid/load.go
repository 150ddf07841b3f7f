package grid

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/png" // registers the format
	"math"
	"path/filepath"
	"slices"
	"strings"

	"btnav/internal/userfile"
	"btnav/internal/yamlfile"
)

const (
	// MostCells is the size of the largest map: 400 m by 400 m at 5 cm.
	MostCells          = 64_000_000
	largestImage       = 256 << 20
	largestDescription = 1 << 20
	finest, coarsest   = 0.005, 1.0
)

// description is map_server's YAML file.
type description struct {
	yamlfile.Place
	Image      string  `yaml:"image"`
	Mode       string  `yaml:"mode"`
	Resolution float64 `yaml:"resolution"`
	Origin     Pose    `yaml:"origin"`
	Negate     string  `yaml:"negate"`
	Occupied   float64 `yaml:"occupied_thresh"`
	Free       float64 `yaml:"free_thresh"`
}

var (
	modes = []string{"trinary", "scale", "raw"}
	flags = map[string]bool{"0": false, "false": false, "no": false, "1": true, "true": true, "yes": true}
)

func (*description) SkipsUnknownKeys() {}

func (d *description) Check() error {
	d.Mode, d.Negate = strings.ToLower(d.Mode), strings.ToLower(d.Negate)
	if err := d.Require("image", "resolution", "origin"); err != nil {
		return err
	}
	switch _, isFlag := flags[d.Negate]; {
	case d.Resolution < finest || d.Resolution > coarsest:
		return d.Errorf("resolution", "resolution must be from %v to %v metres per pixel, not %v", finest, coarsest, d.Resolution)
	case math.IsNaN(0 * (d.Origin.X + d.Origin.Y)):
		return d.Errorf("origin", "origin must be finite")
	case !slices.Contains(modes, d.Mode):
		return d.Errorf("mode", "unknown mode %q%s", d.Mode, yamlfile.Choices(d.Mode, modes))
	case !isFlag:
		return d.Errorf("negate", "negate must be 0 or 1, not %q", d.Negate)
	case d.Occupied < 0 || d.Occupied > 1:
		return d.Errorf("occupied_thresh", "occupied_thresh must be from 0 to 1, not %v", d.Occupied)
	case d.Free < 0 || d.Free > d.Occupied:
		return d.Errorf("free_thresh", "free_thresh must be from 0 to occupied_thresh, not %v", d.Free)
	}
	return nil
}

// Load reads a map in map_server's format. Like Nav2's costmaps, it ignores the origin's yaw.
func Load(path string) (*Map, error) {
	text, err := userfile.Read(path, largestDescription)
	if err != nil {
		return nil, err
	}
	if _, format, err := image.DecodeConfig(bytes.NewReader(text)); err == nil {
		return nil, fmt.Errorf("%s: this is a %s image; name the map's YAML file instead", path, format)
	}
	d := description{Mode: "trinary", Negate: "0", Occupied: 0.65, Free: 0.25}
	if err := yamlfile.Decode(path, text, &d); err != nil {
		return nil, err
	}
	if !filepath.IsAbs(d.Image) {
		d.Image = filepath.Join(filepath.Dir(path), d.Image)
	}
	picture, err := readImage(d.Image)
	if err != nil {
		return nil, d.Errorf("image", "%w", err)
	}
	return d.interpret(picture), nil
}

func readImage(path string) (image.Image, error) {
	data, err := userfile.Read(path, largestImage)
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%s: not a PGM or PNG image", path)
	case err != nil:
		return nil, fmt.Errorf("%s: the image's header is damaged: %w", path, err)
	case size.Width < 1 || size.Height < 1 || size.Width > MostCells/size.Height:
		return nil, fmt.Errorf("%s: %d by %d pixels; a map has from 1 to %d", path, size.Width, size.Height, MostCells)
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: the image is damaged or cut short: %w", path, err)
	}
	return picture, nil
}

func (d *description) interpret(picture image.Image) *Map {
	size := picture.Bounds().Size()
	m := &Map{Width: size.X, Height: size.Y, Resolution: d.Resolution, Origin: d.Origin.Point, Cells: make([]Cell, size.X*size.Y)}
	grey, isGrey := picture.(*image.Gray) // the usual map, and much the quickest to read
	var table [256]Cell
	for value := range table {
		table[value] = d.classify(color.Gray{Y: uint8(value)})
	}
	for y := range size.Y {
		row := m.Cells[(size.Y-1-y)*size.X:][:size.X]
		for x := range row {
			if isGrey {
				row[x] = table[grey.Pix[y*grey.Stride+x]]
			} else {
				row[x] = d.classify(picture.At(x, y))
			}
		}
	}
	m.measureClearance()
	return m
}

func (d *description) classify(pixel color.Color) Cell {
	r, g, b, alpha := pixel.RGBA()
	shade := float64(r+g+b) / (3 * math.MaxUint16)
	occupancy := 1 - shade
	if d.Mode == "raw" {
		occupancy = math.Round(shade*math.MaxUint8) / 100
	} else if flags[d.Negate] {
		occupancy = shade
	}
	switch {
	case alpha < math.MaxUint16 || occupancy > 1:
		return Unknown
	case occupancy > d.Occupied:
		return Occupied
	case occupancy < d.Free:
		return Free
	default:
		return Unknown
	}
}
