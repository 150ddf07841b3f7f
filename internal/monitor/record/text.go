package record

import (
	"strings"
	"unicode"
)

// Shorten keeps the start of a text.
func Shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// Abbreviate keeps both ends of a name, since long names often differ only in the last word.
func Abbreviate(name string, most int) string {
	if len(name) <= most {
		return name
	}
	return Shorten(name, most/2) + strings.ToValidUTF8(name[len(name)-most/2:], "")
}

// Printable keeps text from a tree or a server from breaking a line or steering a terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}
