package script

import (
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota
	tokenConstant
	tokenName
	tokenOperator
)

type token struct {
	kind  tokenKind
	text  string
	value Value
	start int
}

var twoCharOperators = map[string]bool{
	":=": true, "+=": true, "-=": true, "*=": true, "/=": true, "==": true, "!=": true,
	"<=": true, ">=": true, "&&": true, "||": true, "..": true,
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWord(c byte) bool { return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// advance moves to the next token.
func (p *parser) advance() {
	rest := strings.TrimLeft(p.source[p.token.start+len(p.token.text):], " \t\r\n")
	p.token = token{start: len(p.source) - len(rest)}
	t := &p.token
	switch {
	case rest == "":
	case isDigit(rest[0]):
		t.kind, t.text = tokenConstant, rest[:numberLength(rest)]
		t.value = p.number(t.text)
	case rest[0] == '@' || isWord(rest[0]):
		t.kind, t.text = tokenName, rest[:skip(rest, 1, isWord)]
	case rest[0] == '\'' || rest[0] == '"':
		text, _, closed := strings.Cut(rest[1:], rest[:1])
		if !closed {
			p.fail("the quote is never closed")
		}
		t.kind, t.text, t.value = tokenConstant, rest[:len(text)+2], Text(text)
	case len(rest) > 1 && twoCharOperators[rest[:2]]:
		t.kind, t.text = tokenOperator, rest[:2]
	case strings.IndexByte("+-*/&|^~!<>=?:;()", rest[0]) >= 0:
		t.kind, t.text = tokenOperator, rest[:1]
	default:
		p.fail("unexpected %q", []rune(rest)[0])
	}
}

func skip(s string, from int, accept func(byte) bool) int {
	for from < len(s) && accept(s[from]) {
		from++
	}
	return from
}

// numberLength takes trailing letters too, so that "3m" is one bad number and not two tokens.
func numberLength(s string) int {
	end := skip(s, 0, isWord)
	if end+1 < len(s) && s[end] == '.' && isDigit(s[end+1]) {
		end = skip(s, end+1, isWord)
	}
	if end < len(s) && !isHex(s) && s[end-1]|0x20 == 'e' && (s[end] == '+' || s[end] == '-') {
		end = skip(s, end+1, isWord)
	}
	return end
}

func isHex(s string) bool { return len(s) > 1 && s[0] == '0' && s[1]|0x20 == 'x' }

func (p *parser) number(text string) Value {
	if isHex(text) {
		if i, err := strconv.ParseInt(text[2:], 16, 64); err == nil {
			return Int(i)
		}
	} else if !strings.ContainsAny(text, ".eE") {
		if i, err := strconv.ParseInt(text, 10, 64); err == nil {
			return Int(i)
		}
	} else if f, err := strconv.ParseFloat(text, 64); err == nil {
		return Real(f)
	}
	p.fail("%q is not a number", text)
	return Value{}
}
