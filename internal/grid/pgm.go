package grid

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"math"
)

func init() {
	image.RegisterFormat("pgm", "P2", decodePGM, decodePGMConfig)
	image.RegisterFormat("pgm", "P5", decodePGM, decodePGMConfig)
}

// pgmReader reads Netpbm's grey format, plain (P2) or binary (P5). It keeps its first error.
type pgmReader struct {
	*bufio.Reader
	plain                bool
	width, height, white int
	err                  error
}

func readPGMHeader(source io.Reader) *pgmReader {
	r := &pgmReader{Reader: bufio.NewReader(source)}
	r.plain = r.next() == 'P' && r.next() == '2'
	r.width, r.height, r.white = r.number(), r.number(), r.number()
	if r.err == nil && (r.white < 1 || r.white > math.MaxUint16) {
		r.err = fmt.Errorf("the value of white must be from 1 to 65535, not %d", r.white)
	}
	return r
}

func (r *pgmReader) next() byte {
	c, err := r.ReadByte()
	if r.err == nil {
		r.err = err
	}
	return c
}

// number skips space and comments, and also takes the one character that ends the number.
func (r *pgmReader) number() int {
	value, digits, inComment := 0, 0, false
	for r.err == nil {
		switch c := r.next(); {
		case c == '#' || inComment && c != '\n' && c != '\r':
			inComment = true
		case c >= '0' && c <= '9' && digits < 9:
			value, digits = 10*value+int(c-'0'), digits+1
		case c > ' ':
			r.err = fmt.Errorf("%q stands where a number should", c)
		case digits > 0:
			if errors.Is(r.err, io.EOF) {
				r.err = nil
			}
			return value
		default:
			inComment = false
		}
	}
	return 0
}

func (r *pgmReader) sample() int {
	switch {
	case r.plain:
		return r.number()
	case r.white > math.MaxUint8:
		return int(r.next())<<8 | int(r.next())
	default:
		return int(r.next())
	}
}

func decodePGMConfig(source io.Reader) (image.Config, error) {
	r := readPGMHeader(source)
	return image.Config{ColorModel: color.GrayModel, Width: r.width, Height: r.height}, r.err
}

func decodePGM(source io.Reader) (image.Image, error) {
	r := readPGMHeader(source)
	if r.err != nil {
		return nil, r.err
	}
	picture := image.NewGray(image.Rect(0, 0, r.width, r.height))
	if !r.plain && r.white == math.MaxUint8 {
		_, err := io.ReadFull(r, picture.Pix)
		return picture, err
	}
	for i := 0; i < len(picture.Pix) && r.err == nil; i++ {
		picture.Pix[i] = uint8((min(r.sample(), r.white)*math.MaxUint8 + r.white/2) / r.white)
	}
	return picture, r.err
}
