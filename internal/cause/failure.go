// Package cause works out why a tree failed, from the branch that failed.
package cause

import (
	"fmt"
	"slices"
	"strings"

	"btnav/bt"
)

// Failure says why a node failed.
type Failure struct {
	Node   *bt.Node
	Server string
	Code   uint16
	Text   string
	// Unanswered says that the server was absent, refused the call or fell silent.
	Unanswered bool
	// Secondary marks the failure of a recovery or of a cancel, which follows from another.
	Secondary bool
}

func (f Failure) String() string {
	var text strings.Builder
	text.WriteString(f.Node.Name())
	if f.Server != "" {
		fmt.Fprintf(&text, " (%s)", f.Server)
	}
	text.WriteString(" failed")
	if f.Text != "" {
		text.WriteString(": " + f.Text)
	}
	if f.Code != 0 {
		fmt.Fprintf(&text, " [code %d]", f.Code)
	}
	return text.String()
}

// Explainer is a node that may fail at every tick, and so says why only when asked.
type Explainer interface {
	Explain() Failure
}

// describe is the reason for a node that gives none.
func describe(n *bt.Node, childSucceeded bool) string {
	text := "it returned FAILURE"
	forced := slices.IndexFunc(n.Scripts(), func(script bt.Script) bool { return script.Attr == "_failureIf" })
	switch {
	case childSucceeded && len(n.Children()) == 1:
		text = fmt.Sprintf("its child %s succeeded", n.Child(0).Name())
	case forced >= 0:
		text += fmt.Sprintf(", with _failureIf=%.80q", n.Scripts()[forced].Source)
	case n.Kind() == bt.Condition:
		text = "the condition did not hold" + describeInputs(n)
	}
	return fmt.Sprintf("%s (%s:%d)", text, n.File(), n.Line())
}

func describeInputs(n *bt.Node) string {
	var inputs []string
	for i := range n.Ports() {
		if port := &n.Ports()[i]; port.Given() && port.Direction != bt.Output {
			value := port.Literal
			if port.Entry != nil {
				value = port.Entry.Text()
			}
			inputs = append(inputs, fmt.Sprintf("%s=%.80q", port.Attr, value))
		}
	}
	if inputs == nil {
		return ""
	}
	return " for " + strings.Join(inputs, ", ")
}
