package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"btnav/internal/grid"
)

// place is a map, and the spots on it that a robot can start from and be sent to.
type place struct {
	name  string
	file  string // "" for the built-in map
	plan  *grid.Map
	spots []grid.Point
}

const spotSpacing, spotClearance = 0.25, 0.45

// newPlace takes the spots from which home can be reached.
func newPlace(name, file string, m *grid.Map, home grid.Point) *place {
	p, floor, bounds := &place{name: name, file: file, plan: m}, grid.NewFloor(m), m.Bounds()
	var path []grid.Point
	for y := bounds.Min.Y; y < bounds.Max.Y; y += spotSpacing {
		for x := bounds.Min.X; x < bounds.Max.X; x += spotSpacing {
			if spot := (grid.Point{X: x, Y: y}); floor.Clearance(spot) >= spotClearance && m.CellAt(spot) == grid.Free {
				if found, err := floor.Plan(path[:0], spot, home); err == nil {
					p.spots, path = append(p.spots, spot), found
				}
			}
		}
	}
	return p
}

// officesFile is relative: it is written beside the scenarios that use it.
const officesFile = "offices.yaml"

func loadPlaces(shared string) ([]*place, error) {
	places := []*place{
		newPlace("warehouse", "", grid.Warehouse(), grid.WarehouseStart.Point),
		newPlace("offices", officesFile, offices(), grid.Point{X: 1, Y: 5}),
	}
	for _, nav2 := range []struct {
		name string
		home grid.Point
	}{{"depot", grid.Point{X: -4}}, {"tb3_sandbox", grid.Point{X: -2, Y: -0.5}}} {
		file := filepath.Join(shared, "nav2/maps", nav2.name+".yaml")
		m, err := grid.Load(file)
		if err != nil {
			return nil, err
		}
		places = append(places, newPlace(nav2.name, file, m, nav2.home))
	}
	return places, nil
}

// offices is eight rooms along a corridor, with doors of 0.9 m. Most have only one.
func offices() *grid.Map {
	const length, width, wall, door = 16, 10, 0.1, 0.9
	var walls, doors, desks []grid.Box
	for _, y := range []float64{0, 4, 6, width} {
		walls = append(walls, grid.NewBox(0, y, length+wall, y+wall))
	}
	walls = append(walls, grid.NewBox(0, 0, wall, width), grid.NewBox(length, 0, length+wall, width))
	for i, x := range []float64{0, 3.5, 8, 11.5} {
		shift := 0.4 * float64(i) // so that no two rooms look alike
		walls = append(walls, grid.NewBox(x, 0, x+wall, 4), grid.NewBox(x*1.1, 6, x*1.1+wall, width))
		doors = append(doors, grid.NewBox(x+0.6+shift, 3.9, x+0.6+shift+door, 4.2), grid.NewBox(x*1.1+2-shift, 5.9, x*1.1+2-shift+door, 6.2))
		desks = append(desks, grid.NewBox(x+0.5+shift, 0, x+2+shift, 0.8), grid.NewBox(x*1.1, 7.5+shift/2, x*1.1+0.8, 9+shift/2))
	}
	doors = append(doors, grid.NewBox(7.9, 1.5, 8.2, 1.5+door), grid.NewBox(3.75, 6.4, 4.05, 6.4+door))
	return grid.NewMap(grid.NewBox(-0.2, -0.2, length+0.3, width+0.3), 0.05).
		Painted(grid.Occupied, walls...).Painted(grid.Free, doors...).Painted(grid.Occupied, desks...)
}

// save writes a map that has no file of its own.
func (p *place) save(folder string) error {
	if p.file != officesFile {
		return nil
	}
	var picture bytes.Buffer
	description := fmt.Appendf(nil, "{image: offices.png, resolution: %v, origin: [%v, %v, 0]}\n", p.plan.Resolution, p.plan.Origin.X, p.plan.Origin.Y)
	return cmp.Or(png.Encode(&picture, p.plan.Image()),
		os.WriteFile(filepath.Join(folder, "offices.png"), picture.Bytes(), 0o666),
		os.WriteFile(filepath.Join(folder, officesFile), description, 0o666))
}
