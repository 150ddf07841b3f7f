package script

import "fmt"

type parser struct {
	source        string
	env           Env
	token         token
	depth         int
	reads, writes []string
}

// operand is a parsed expression. A bare name keeps its variable, as it may be assigned or copied.
type operand struct {
	eval     expr
	variable Variable
}

const comparisonLevel = 3

// levels gives each binary operator its precedence, loosest first.
var levels = map[string]int{
	"||": 1, "&&": 2,
	"==": comparisonLevel, "!=": comparisonLevel, "<": comparisonLevel,
	">": comparisonLevel, "<=": comparisonLevel, ">=": comparisonLevel,
	"|": 4, "^": 4, "&": 5, "+": 6, "-": 6, "..": 6, "*": 7, "/": 7,
}

func (p *parser) fail(format string, args ...any) {
	fail("at character %d: %s", p.token.start+1, fmt.Sprintf(format, args...))
}

func (p *parser) accept(operator string) bool {
	found := p.token.text == operator
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(operator string) {
	if !p.accept(operator) {
		p.fail("expected %q", operator)
	}
}

func (p *parser) nested(parse func() operand) operand {
	if p.depth++; p.depth > MaxDepth {
		p.fail("nested deeper than the limit of %d", MaxDepth)
	}
	result := parse()
	p.depth--
	return result
}

func (p *parser) statements() expr {
	var list []expr
	for p.advance(); p.token.kind != tokenEnd; {
		list = append(list, p.expression().eval)
		for p.token.text == ";" {
			p.advance()
		}
	}
	switch len(list) {
	case 0:
		fail("the script is empty")
	case 1:
		return list[0]
	}
	return func() (last Value) {
		for _, statement := range list {
			last = statement()
		}
		return last
	}
}

func (p *parser) expression() operand {
	firstRead := len(p.reads)
	target := p.choice()
	operator := p.token.text
	switch operator {
	case ":=", "=", "+=", "-=", "*=", "/=":
	default:
		return target
	}
	if target.variable == nil {
		p.fail("only a blackboard key can be assigned with %q", operator)
	}
	p.writes = append(p.writes, p.reads[firstRead])
	p.advance()
	if operator == ":=" || operator == "=" {
		p.reads = p.reads[:firstRead]
		return operand{eval: assign(target.variable, p.nested(p.expression), operator == ":=")}
	}
	result := binaryOperator(operator[:1], target.eval, p.nested(p.expression).eval)
	return operand{eval: assign(target.variable, operand{eval: result}, false)}
}

func (p *parser) choice() operand {
	condition := p.binary(1)
	if !p.accept("?") {
		return condition
	}
	yes := p.nested(p.expression).eval
	p.expect(":")
	no, test := p.nested(p.choice).eval, condition.eval
	return operand{eval: func() Value {
		if p.toNumber(test()) != 0 {
			return yes()
		}
		return no()
	}}
}

func (p *parser) binary(loosest int) operand {
	left := p.prefix()
	for levels[p.token.text] >= loosest {
		operator, level := p.token.text, levels[p.token.text]
		if level == comparisonLevel {
			left = operand{eval: p.comparison(left.eval)}
			continue
		}
		p.advance()
		left = operand{eval: binaryOperator(operator, left.eval, p.binary(level+1).eval)}
	}
	return left
}

// comparison parses a chain such as a < b <= c, which stops at its first false link.
func (p *parser) comparison(first expr) expr {
	type link struct {
		holds relation
		right expr
	}
	var links []link
	for levels[p.token.text] == comparisonLevel {
		holds := relations[p.token.text]
		p.advance()
		links = append(links, link{holds, p.binary(comparisonLevel + 1).eval})
	}
	return func() Value {
		left := first()
		for _, l := range links {
			right := l.right()
			if p.relate(left, right)&l.holds == 0 {
				return Bool(false)
			}
			left = right
		}
		return Bool(true)
	}
}

func (p *parser) prefix() operand {
	switch operator := p.token.text; operator {
	case "-", "~", "!":
		p.advance()
		return operand{eval: prefixOperator(operator, p.nested(p.prefix).eval)}
	case "(":
		p.advance()
		inner := p.nested(p.expression)
		p.expect(")")
		return inner
	}
	t := p.token
	if t.kind != tokenName && t.kind != tokenConstant {
		p.fail("expected a value")
	}
	p.advance()
	if t.kind == tokenName {
		return p.name(t.text)
	}
	return constant(t.value)
}

func constant(v Value) operand { return operand{eval: func() Value { return v }} }

func (p *parser) name(name string) operand {
	if name == "true" || name == "false" {
		return constant(Bool(name == "true"))
	}
	if value, ok := p.env.Enum(name); ok {
		return constant(Real(float64(value)))
	}
	variable := p.env.Variable(name)
	p.reads = append(p.reads, name)
	return operand{variable: variable, eval: func() Value {
		v, err := variable.Load()
		check(err)
		return v
	}}
}
