package script

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"btnav/bt/internal/literal"
)

// Kind is the type of a Value.
type Kind uint8

// The kinds of Value.
const (
	KindEmpty Kind = iota
	KindInt
	KindReal
	KindText
)

// Value is what an expression yields. It is small enough to travel in registers.
type Value struct {
	kind Kind
	bits uint64
	text string
}

// Int returns an integer value.
func Int(i int64) Value { return Value{kind: KindInt, bits: uint64(i)} }

// Real returns a real value.
func Real(f float64) Value { return Value{kind: KindReal, bits: math.Float64bits(f)} }

// Text returns a string value.
func Text(s string) Value { return Value{kind: KindText, text: s} }

// Bool returns the real 1 or 0, which is how the language spells true and false.
func Bool(b bool) Value {
	if b {
		return Real(1)
	}
	return Real(0)
}

// Guess returns the number that text spells, which keeps that spelling, or else the text.
func Guess(text string) Value {
	v := Text(text)
	if text == "" || !isDigit(text[len(text)-1]) {
		return v // without the cost of strconv's error
	}
	if i, err := strconv.ParseInt(text, 10, 64); err == nil {
		v = Int(i)
	} else if f, err := strconv.ParseFloat(text, 64); err == nil {
		v = Real(f)
	}
	v.text = text
	return v
}

// Kind returns the type of the value.
func (v Value) Kind() Kind { return v.kind }

// IsNumber reports whether the value is an integer or a real.
func (v Value) IsNumber() bool { return v.kind == KindInt || v.kind == KindReal }

// AsNumber turns text that is true or false, or starts with a number, into that number.
// It returns any other value as it is.
func (v Value) AsNumber() Value {
	if v.kind != KindText {
		return v
	}
	if v.text == "true" || v.text == "false" {
		return Bool(v.text == "true")
	}
	if f, err := literal.Float(v.text, 64); literal.Usable(err) {
		return Real(f)
	}
	return v
}

// Float returns a number as a real.
func (v Value) Float() float64 {
	if v.kind == KindInt {
		return float64(int64(v.bits))
	}
	return math.Float64frombits(v.bits)
}

// Whole returns a number as an integer, if that loses nothing.
func (v Value) Whole() (int64, bool) {
	if v.kind != KindReal {
		return int64(v.bits), v.kind == KindInt
	}
	f := v.Float()
	return int64(f), f == math.Trunc(f) && f >= -(1<<63) && f < 1<<63
}

// String returns the value as BehaviorTree.CPP prints it: reals have six decimals.
func (v Value) String() string {
	switch {
	case v.text != "" || !v.IsNumber():
		return v.text
	case v.kind == KindInt:
		return strconv.FormatInt(int64(v.bits), 10)
	}
	return strconv.FormatFloat(v.Float(), 'f', 6, 64)
}

// Truth returns the value as a condition. Only 0, 1 and reals that are not negative are one.
func (v Value) Truth() (bool, error) {
	if v.kind == KindReal && v.Float() >= 0 || v.kind == KindInt && v.bits <= 1 {
		return v.Float() > 0, nil
	}
	if v.IsNumber() {
		return false, fmt.Errorf("%s is neither true nor false", v)
	}
	return false, errors.New("only a number can be true or false")
}

// epsilon is the precision of a float32.
const epsilon = 1.1920928955078125e-7

// Near reports whether two reals count as equal.
func Near(a, b float64) bool { return a == b || math.Abs(a-b) <= epsilon }
