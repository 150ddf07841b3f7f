package schema

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	lineEnd        = regexp.MustCompile(`\r\n?|\n`)
	constantSyntax = regexp.MustCompile(`^(\w+)\s+([A-Za-z]\w*)\s*=\s*(.*)$`)
)

// ParseROS reads the text of a .msg, .srv or .action file, as the category says.
func ParseROS(pkg, category, name, file, text string) (*Interface, error) {
	reader := parts{in: newInterface(pkg, category, name, name, file)}
	for index, line := range lineEnd.Split(strings.TrimPrefix(text, "\ufeff"), -1) {
		number := index + 1
		// ROS ends a line at the first #, even inside quotes.
		line, _, _ = strings.Cut(line, "#")
		if err := reader.readROSLine(pkg, strings.TrimSpace(line), number); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", file, number, err)
		}
	}
	if err := reader.finish(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return reader.in, nil
}

func (p *parts) readROSLine(pkg, line string, number int) error {
	switch line {
	case "":
		return nil
	case "---":
		return p.advance()
	}
	message := p.current()
	if match := constantSyntax.FindStringSubmatch(line); match != nil {
		message.Constants = append(message.Constants, Constant{Kind: kindOf(match[1]), Name: match[2], Value: match[3]})
		return nil
	}
	field, err := parseField(line, number)
	if err != nil {
		return err
	}
	if field.Kind == Nested {
		switch strings.Count(field.Type, "/") {
		case 0:
			field.Type = pkg + "/msg/" + field.Type
		case 1:
			field.Type = strings.Replace(field.Type, "/", "/msg/", 1)
		}
	}
	message.Fields = append(message.Fields, field)
	return nil
}
