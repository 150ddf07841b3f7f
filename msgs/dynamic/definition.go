package dynamic

import (
	"fmt"
	"slices"
	"strings"

	"btnav/msgs/internal/schema"
)

// Definition is a message type's fields and those of all types inside it, in the concatenated
// .msg syntax that bags hold.
func (r *Resolver) Definition(typeName string) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	top, err := r.compileNested(typeName, nil)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for i, messages := 0, []*layout{top}; i < len(messages); i++ {
		if i > 0 {
			fmt.Fprintf(&text, "%s\nMSG: %s\n", strings.Repeat("=", 80), messages[i].spelling())
		}
		for _, m := range messages[i].members {
			fmt.Fprintf(&text, "%s %s\n", m.layout.spelling(), m.name)
			inner := m.layout
			if inner.isList() {
				inner = inner.element
			}
			if inner.isMessage() && !slices.Contains(messages, inner) {
				messages = append(messages, inner)
			}
		}
	}
	return text.String(), nil
}

// spelling is the type as a .msg file writes it.
func (l *layout) spelling() string {
	switch {
	case l.isMessage():
		return strings.Replace(l.name, "/msg/", "/", 1)
	case l.isList() && l.shape == schema.Array:
		return fmt.Sprintf("%s[%d]", l.element.spelling(), l.limit)
	case l.isList() && l.limit > 0:
		return fmt.Sprintf("%s[<=%d]", l.element.spelling(), l.limit)
	case l.isList():
		return l.element.spelling() + "[]"
	case l.limit > 0:
		return fmt.Sprintf("%s<=%d", l.name, l.limit)
	}
	return l.name
}
