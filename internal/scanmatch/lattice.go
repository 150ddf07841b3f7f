package scanmatch

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"

	"btnav/internal/grid"
)

const (
	latticeStep = 0.2 // metres between the positions that are tried
	headings    = 240
	headingStep = 2 * math.Pi / headings
	tileSide    = 8  // a tile's 64 positions are the bits of one word
	batch       = 16 // returns counted between two looks at whether any position is left
	margin      = 3  // positions beyond the map's edge that may be near a wall
	padding     = int(longestRange/latticeStep) + 2*tileSide
)

// reaches are the distances from a wall that still count as a hit, one for each layer. Far returns
// use the wider ones, since a step in heading moves them further.
var reaches = [...]float64{0.2, 0.3, 0.45}

// lattice tries every pose of a regular lattice, 64 positions at a time. It lives for one search.
//
// Bit k of the byte at column x and row y of a layer says that no wall is near (x+k, y). Rows
// are adjacent in memory, so one 8-byte load gives that for a whole tile, at any offset.
type lattice struct {
	m             *Map
	columns, rows int // with the padding
	layers        []byte
	tiles         []tile
}

// tile is a square of positions with some free floor.
type tile struct {
	x, y  int
	floor uint64
}

// peak is the position in a tile that has the fewest misses at one heading.
type peak struct {
	x, y    int32
	heading uint8
	misses  uint8
}

func (m *Map) newLattice(ctx context.Context) *lattice {
	cellsPerStep := latticeStep / m.resolution
	width, height := int(float64(m.width)/cellsPerStep)+1, int(float64(m.height)/cellsPerStep)+1
	l := &lattice{m: m, columns: width + 2*padding, rows: height + 2*padding}
	l.layers = make([]byte, len(reaches)*l.columns*l.rows)
	for i := range l.layers {
		l.layers[i] = 0xff
	}
	coarseness := max(0, m.resolution-usefulResolution) / 2
	floors := make([]uint64, width/tileSide+1)
	for y := -margin; y < height+margin && ctx.Err() == nil; y++ {
		for x := -margin; x < width+margin; x++ {
			centre := Point{X: (float64(x) + 0.5) * cellsPerStep, Y: (float64(y) + 0.5) * cellsPerStep}
			if m.at(centre.X, centre.Y).free() {
				floors[x/tileSide] |= 1 << (y%tileSide*tileSide + x%tileSide)
			}
			distance, _, _ := m.slope(centre)
			distance = distance*m.resolution - coarseness
			for layer := len(reaches) - 1; layer >= 0 && distance <= reaches[layer]+1e-6; layer-- {
				for k := range tileSide {
					l.layers[l.index(layer, x+padding-k, y+padding)] &^= 1 << k
				}
			}
		}
		if y%tileSide == tileSide-1 || y == height-1 {
			for i, floor := range floors {
				if floor != 0 {
					l.tiles = append(l.tiles, tile{i * tileSide, y - y%tileSide, floor})
				}
			}
			clear(floors)
		}
	}
	return l
}

func (l *lattice) index(layer, x, y int) int { return (layer*l.columns+x)*l.rows + y }

func (l *lattice) pose(p peak) Pose {
	return l.m.origin.Compose(grid.At((float64(p.x)+0.5)*latticeStep, (float64(p.y)+0.5)*latticeStep, float64(p.heading)*headingStep))
}

// offsets says, for each heading, where in the layers each return lies from the robot. The returns
// are mixed, so that each batch is a fair sample, and repeated to fill the last one.
func (l *lattice) offsets(echoes []echo) *[headings][outlineSize]int32 {
	const mixer = 37 // shares no factor with outlineSize
	offsets := new([headings][outlineSize]int32)
	var turns [headings]transform
	for heading := range turns {
		turns[heading] = transformOf(Pose{Yaw: float64(heading) * headingStep}, 1/latticeStep)
	}
	for i := range outlineSize {
		e := echoes[i*mixer%outlineSize*len(echoes)/outlineSize]
		layer, reach := 0, math.Hypot(e.slack+0.05, e.Distance(Point{})*headingStep/2)
		for layer < len(reaches)-1 && reaches[layer] < reach {
			layer++
		}
		for heading, turn := range turns {
			p := turn.apply(e.Point)
			offsets[heading][i] = int32(l.index(layer, int(math.Round(p.X)), int(math.Round(p.Y))))
		}
	}
	return offsets
}

// peaks returns the poses with the fewest misses, in order. It keeps about the wanted number, and
// has all that miss at most the returned number.
func (l *lattice) peaks(ctx context.Context, echoes []echo, mostMisses, wanted int) ([]peak, int) {
	offsets := l.offsets(echoes)
	byMisses := make([][]peak, mostMisses+1)
	kept, limits := 0, batchLimits(mostMisses)
	for _, t := range l.tiles {
		if ctx.Err() != nil {
			break
		}
		base := l.index(0, t.x+padding, t.y+padding)
		for heading := range offsets {
			var misses counters
			left := t.floor
			for i := 0; i < len(limits) && left != 0; i++ {
				misses.add(l.layers, base, (*[batch]int32)(offsets[heading][i*batch:]))
				left &^= misses.above(limits[i])
			}
			if left != 0 {
				bit, count := misses.least(left)
				byMisses[count] = append(byMisses[count], peak{int32(t.x + bit%tileSide), int32(t.y + bit/tileSide), uint8(heading), uint8(count)})
				kept++
			}
		}
		for mostMisses > 0 && kept-len(byMisses[mostMisses]) >= wanted {
			kept -= len(byMisses[mostMisses])
			byMisses[mostMisses] = nil
			mostMisses--
			limits = batchLimits(mostMisses)
		}
	}
	all := make([]peak, 0, kept)
	for _, peaks := range byMisses {
		all = append(all, peaks...)
	}
	return all, mostMisses
}

// batchLimits is how many misses a position may have after each batch: what is to be expected of
// one that ends with mostMisses, and two standard deviations more.
func batchLimits(mostMisses int) (limits [outlineSize / batch]int) {
	share := float64(mostMisses) / outlineSize
	for i := range limits {
		counted := float64((i + 1) * batch)
		variance := counted * share * (1 - share) * (1 - counted/outlineSize)
		limits[i] = min(mostMisses, int(math.Ceil(counted*share+2*math.Sqrt(variance))))
	}
	return limits
}

// counters are 64 counts, of which word k holds the bits of value 2^k.
type counters [7]uint64

// add counts a batch of words with carry-save adders.
func (c *counters) add(layers []byte, base int, offsets *[batch]int32) {
	word := func(i int) uint64 {
		at := base + int(offsets[i])
		return binary.LittleEndian.Uint64(layers[at : at+8 : at+8])
	}
	ones, twos, fours := c[0], c[1], c[2]
	var eights [2]uint64
	for half := range eights {
		i := half * 8
		var twosA, twosB, foursA, foursB uint64
		twosA, ones = addThree(ones, word(i), word(i+1))
		twosB, ones = addThree(ones, word(i+2), word(i+3))
		foursA, twos = addThree(twos, twosA, twosB)
		twosA, ones = addThree(ones, word(i+4), word(i+5))
		twosB, ones = addThree(ones, word(i+6), word(i+7))
		foursB, twos = addThree(twos, twosA, twosB)
		eights[half], fours = addThree(fours, foursA, foursB)
	}
	c[0], c[1], c[2] = ones, twos, fours
	var carry uint64
	carry, c[3] = addThree(c[3], eights[0], eights[1])
	carry, c[4] = c[4]&carry, c[4]^carry
	carry, c[5] = c[5]&carry, c[5]^carry
	c[6] |= carry
}

func addThree(a, b, c uint64) (carry, sum uint64) { return a&b | (a^b)&c, a ^ b ^ c }

// above has the bits of the counts that exceed a limit.
func (c *counters) above(limit int) (above uint64) {
	for k, word := range c {
		zero := uint64(limit>>k&1) - 1
		above = word&above | (word|above)&zero
	}
	return above
}

// least finds the smallest of the counts whose bits are set.
func (c *counters) least(among uint64) (bit, count int) {
	for k := len(c) - 1; k >= 0; k-- {
		if lower := among &^ c[k]; lower != 0 {
			among = lower
		} else {
			count |= 1 << k
		}
	}
	return bits.TrailingZeros64(among), count
}
