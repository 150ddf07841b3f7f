package script

import "strings"

func assign(target Variable, source operand, create bool) expr {
	if from := source.variable; from != nil {
		return func() Value {
			check(target.Copy(from, create))
			v, _ := target.Load() // a pose or a path is copied, but has no Value
			return v
		}
	}
	eval := source.eval
	return func() Value {
		v := eval()
		if v.kind == KindEmpty {
			fail("there is no value to assign: .. needs a string on one side")
		}
		check(target.Store(v, create))
		return v
	}
}

func number(v Value) float64 {
	if !v.IsNumber() {
		failNotNumber(v)
	}
	return v.Float()
}

func failNotNumber(v Value) { fail("%.40q is not a number", v.text) }

func whole(v Value) int64 {
	i, ok := v.Whole()
	if !ok {
		fail("bit operators need whole numbers, not %.40q", v.String())
	}
	return i
}

func truth(v Value) bool {
	b, err := v.Truth()
	check(err)
	return b
}

func join(a, b string) Value {
	if len(a)+len(b) > MaxLength {
		fail("the string is longer than the limit of %d KiB", MaxLength>>10)
	}
	return Text(a + b)
}

func prefixOperator(operator string, x expr) expr {
	switch operator {
	case "-":
		return func() Value { return Real(-number(x())) }
	case "~":
		return func() Value { return Real(float64(^int64(number(x())))) }
	}
	return func() Value { return Bool(number(x()) == 0) }
}

func binaryOperator(operator string, x, y expr) expr {
	switch operator {
	case "+":
		return func() Value {
			a, b := x(), y()
			if a.kind == KindText && b.kind == KindText {
				return join(a.text, b.text)
			}
			return Real(number(a) + number(b))
		}
	case "-":
		return func() Value { return Real(number(x()) - number(y())) }
	case "*":
		return func() Value { return Real(number(x()) * number(y())) }
	case "/":
		return func() Value { return Real(number(x()) / number(y())) }
	case "&":
		return func() Value { return Real(float64(whole(x()) & whole(y()))) }
	case "|":
		return func() Value { return Real(float64(whole(x()) | whole(y()))) }
	case "^":
		return func() Value { return Real(float64(whole(x()) ^ whole(y()))) }
	case "&&":
		return func() Value { a, b := truth(x()), truth(y()); return Bool(a && b) }
	case "||":
		return func() Value { a, b := truth(x()), truth(y()); return Bool(a || b) }
	}
	return func() Value {
		a, b := x(), y()
		if a.IsNumber() && b.IsNumber() {
			return Value{}
		}
		return join(a.String(), b.String())
	}
}

// relation is a set of the ways in which two values compare. Near numbers are both equal and ordered.
type relation uint8

const (
	less relation = 1 << iota
	same
	greater
	equal
	unequal
)

var relations = map[string]relation{
	"<": less, "<=": less | same, ">": greater, ">=": greater | same, "==": equal, "!=": unequal,
}

func (p *parser) relate(a, b Value) relation {
	if a.kind == KindText && b.kind == KindText {
		return [...]relation{less | unequal, same | equal, greater | unequal}[strings.Compare(a.text, b.text)+1]
	}
	x, y := a.Float(), b.Float()
	if !a.IsNumber() || !b.IsNumber() {
		x, y = p.toNumber(a), p.toNumber(b)
	}
	r := unequal
	if Near(x, y) {
		r = equal
	}
	switch {
	case x < y:
		r |= less
	case x > y:
		r |= greater
	case x == y:
		r |= same
	}
	return r
}

// toNumber also reads text as an enum's name.
func (p *parser) toNumber(v Value) float64 {
	if v.kind == KindText {
		if i, ok := p.env.Enum(v.text); ok {
			return float64(i)
		}
	}
	return number(v.AsNumber())
}
