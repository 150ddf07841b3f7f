package dynamic

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"btnav/msgs/internal/schema"
)

func (l *layout) isFloat() bool { return l.kind == schema.Float32 || l.kind == schema.Float64 }

func (l *layout) isSigned() bool {
	return l.kind == schema.Int8 || l.kind == schema.Int16 || l.kind == schema.Int32 || l.kind == schema.Int64
}

func (l *layout) isNumeric() bool { return l.kind == schema.Bool || l.kind.IsNumber() || l.isTime() }

func (l *layout) width() int { return 8 * l.size.bytes }

func (l *layout) bits(v Value) uint64 {
	var word [8]byte
	copy(word[:], v.bytes[:l.size.bytes])
	return le.Uint64(word[:])
}

func (l *layout) setBits(v Value, bits uint64) {
	var word [8]byte
	le.PutUint64(word[:], bits)
	copy(v.bytes[:l.size.bytes], word[:])
}

func (l *layout) signed(v Value) int64 { return int64(l.bits(v)<<(64-l.width())) >> (64 - l.width()) }

func (l *layout) number(v Value) float64 {
	switch bits := l.bits(v); {
	case l.kind == schema.Float64:
		return math.Float64frombits(bits)
	case l.kind == schema.Float32:
		return float64(math.Float32frombits(uint32(bits)))
	case l.isSigned():
		return float64(l.signed(v))
	case l.isTime():
		return float64(int32(bits)) + time.Duration(bits>>32).Seconds()
	default:
		return float64(bits)
	}
}

// numberBits converts x to this type, or says why it does not fit.
func (l *layout) numberBits(x float64) (uint64, error) {
	lowest, beyond := 0.0, math.Ldexp(1, l.width())
	switch {
	case l.kind == schema.Float64:
		return math.Float64bits(x), nil
	case l.kind == schema.Float32 && math.IsInf(float64(float32(x)), 0) == math.IsInf(x, 0):
		return uint64(math.Float32bits(float32(x))), nil
	case l.isTime() && x >= math.MinInt32 && x < math.MaxInt32:
		seconds := math.Floor(x)
		nanoseconds := uint64(math.Round((x - seconds) * 1e9))
		return nanoseconds%1e9<<32 | uint64(uint32(int64(seconds)+int64(nanoseconds/1e9))), nil
	case l.isFloat() || l.isTime():
		beyond = 0
	case x != math.Trunc(x):
		return 0, fmt.Errorf("%v is not a whole number, as %s needs", x, l.name)
	case l.kind == schema.Bool:
		beyond = 2
	case l.isSigned():
		lowest, beyond = -beyond/2, beyond/2
	}
	if !(x >= lowest && x < beyond) {
		return 0, fmt.Errorf("%v is out of range for %s", x, l.name)
	}
	if x < 0 {
		return uint64(int64(x)), nil
	}
	return uint64(x), nil
}

var yamlFloats = map[string]float64{".inf": math.Inf(1), "+.inf": math.Inf(1), "-.inf": math.Inf(-1), ".nan": math.NaN()}

var errNotANumber = errors.New("is not a number")

// parseBits reads a bool or a number of this type.
func (l *layout) parseBits(text string) (uint64, error) {
	lower := strings.ToLower(text)
	if l.kind == schema.Bool {
		switch lower {
		case "true", "1":
			return 1, nil
		case "false", "0":
			return 0, nil
		}
		return 0, fmt.Errorf("%.40q is neither true nor false", text)
	}
	if !l.isFloat() && !l.isTime() {
		// A float64 cannot hold every integer, so those are read exactly.
		if bits, err := l.parseInteger(lower); err == nil {
			return bits, nil
		} else if errors.Is(err, strconv.ErrRange) {
			return 0, fmt.Errorf("%.40s is out of range for %s", text, l.name)
		}
	}
	x, special := yamlFloats[lower]
	if !special {
		var err error
		if x, err = strconv.ParseFloat(text, 64); err != nil {
			return 0, fmt.Errorf("%.40q %w", text, errNotANumber)
		}
	}
	return l.numberBits(x)
}

func (l *layout) parseInteger(text string) (uint64, error) {
	base := 10 // a leading zero does not mean octal
	if strings.ContainsAny(text, "xob") {
		base = 0
	}
	if !l.isSigned() {
		return strconv.ParseUint(text, base, l.width())
	}
	n, err := strconv.ParseInt(text, base, l.width())
	return uint64(n), err
}

// appendPrimitive writes a bool or a number so that parseBits reads it back the same.
func (l *layout) appendPrimitive(out []byte, v Value) []byte {
	switch {
	case l.kind == schema.Bool:
		return strconv.AppendBool(out, l.bits(v) != 0)
	case l.isFloat():
		return strconv.AppendFloat(out, l.number(v), 'g', -1, l.width())
	case l.isSigned():
		return strconv.AppendInt(out, l.signed(v), 10)
	}
	return strconv.AppendUint(out, l.bits(v), 10)
}
