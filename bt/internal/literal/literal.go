// Package literal reads numbers, booleans and lists from text as BehaviorTree.CPP does.
package literal

import (
	"errors"
	"strconv"
	"strings"
)

// ErrTrailing comes with a usable number: the text goes on after it, and the rest is ignored.
var ErrTrailing = errors.New("text follows the number")

var (
	errInteger = errors.New("expected a whole number")
	errReal    = errors.New("expected a number")
	errRange   = errors.New("out of range")
	errBool    = errors.New("expected true or false")
)

// Usable reports whether a parse that ended with err gave a value.
func Usable(err error) bool { return err == nil || errors.Is(err, ErrTrailing) }

func trim(text string) string { return strings.TrimPrefix(strings.TrimSpace(text), "+") }

func digits(text string, from int) int {
	for from < len(text) && '0' <= text[from] && text[from] <= '9' {
		from++
	}
	return from
}

func sign(text string, from int) int {
	if from < len(text) && (text[from] == '-' || from > 0 && text[from] == '+') {
		return from + 1
	}
	return from
}

func integer[T int64 | uint64](text string, bits int, parse func(string, int, int) (T, error)) (T, error) {
	text = trim(text)
	start := sign(text, 0)
	end := digits(text, start)
	if end == start {
		return 0, errInteger
	}
	value, err := parse(text[:end], 10, bits)
	if err != nil {
		return 0, errRange
	}
	if rest := text[end:]; rest != "" && strings.TrimRight(rest, "0") != "." {
		return value, ErrTrailing
	}
	return value, nil
}

// Int reads the signed decimal integer that text starts with.
func Int(text string, bits int) (int64, error) { return integer(text, bits, strconv.ParseInt) }

// Uint reads the unsigned decimal integer that text starts with.
func Uint(text string, bits int) (uint64, error) { return integer(text, bits, strconv.ParseUint) }

// Float reads the real that text starts with.
func Float(text string, bits int) (float64, error) {
	text = trim(text)
	end := digits(text, sign(text, 0))
	if end < len(text) && text[end] == '.' {
		end = digits(text, end+1)
	}
	if end == sign(text, 0) {
		end = len(text) // inf or nan
	} else if end < len(text) && text[end]|0x20 == 'e' {
		if start := sign(text, end+1); digits(text, start) > start {
			end = digits(text, start)
		}
	}
	value, err := strconv.ParseFloat(text[:end], bits)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, errRange
	case err != nil:
		return 0, errReal
	case end < len(text):
		return value, ErrTrailing
	}
	return value, nil
}

// Bool reads 0, 1, or true or false in lower, upper or capitalised form.
func Bool(text string) (bool, error) {
	switch strings.TrimSpace(text) {
	case "1", "true", "True", "TRUE":
		return true, nil
	case "0", "false", "False", "FALSE":
		return false, nil
	}
	return false, errBool
}

// Split returns the items of a list: they end at each ";", and a last empty one is dropped.
func Split(text string) []string {
	if text == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(text, ";"), ";")
}
