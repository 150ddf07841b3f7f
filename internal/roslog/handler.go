// Package roslog writes a node's log as ROS does: to the console, and to /rosout.
package roslog

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"time"
	"unicode"

	"btnav/msgs"
	"btnav/ros"
)

// longestMessage is where a record's text is cut, in bytes.
const longestMessage = 8 << 10

// rosoutQoS keeps less than ROS's 1,000 records, since ours do not expire.
var rosoutQoS = ros.QoS{Depth: 200, Latched: true}

// Handler is a slog.Handler. Once attached to a node, only the node's goroutine may use it.
type Handler struct {
	*output
	attrs  string // already formatted
	groups string // "a.b."
}

// output is shared by a handler and those derived from it.
type output struct {
	console    io.Writer
	name       string
	level      slog.Level
	node       *ros.Node
	rosout     *ros.Publisher[msgs.Log]
	publishing bool
}

// NewHandler prints the records of at least this level to w, each as one line in one Write.
func NewHandler(w io.Writer, loggerName string, level slog.Level) *Handler {
	return &Handler{output: &output{console: w, name: loggerName, level: level}}
}

// Attach takes the system time from the node and, if asked, also publishes to /rosout.
func (h *Handler) Attach(node *ros.Node, rosout bool) (err error) {
	h.Detach()
	h.node = node
	if rosout {
		h.rosout, err = ros.NewPublisher(node, msgs.LogMsg, "/rosout", rosoutQoS)
	}
	return err
}

// Detach goes back to the console alone. Call it before the node is closed.
func (h *Handler) Detach() {
	rosout := h.rosout
	h.node, h.rosout = nil, nil
	if rosout != nil {
		rosout.Close()
	}
}

// Enabled implements slog.Handler.
func (h *Handler) Enabled(_ context.Context, level slog.Level) bool { return level >= h.level }

// WithAttrs implements slog.Handler.
func (h *Handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	derived := *h
	derived.attrs += formatAttr(h.groups, slog.GroupAttrs("", attrs...))
	return &derived
}

// WithGroup implements slog.Handler.
func (h *Handler) WithGroup(name string) slog.Handler {
	derived := *h
	if name != "" {
		derived.groups += name + "."
	}
	return &derived
}

// Handle implements slog.Handler.
func (h *Handler) Handle(_ context.Context, record slog.Record) error {
	text := record.Message + h.attrs
	record.Attrs(func(attr slog.Attr) bool {
		text += formatAttr(h.groups, attr)
		return true
	})
	message := msgs.Log{Stamp: msgs.Time(record.Time.UnixNano()), Name: h.name, Msg: oneLine(text)}
	if h.node != nil {
		message.Stamp = h.node.SystemTime()
	}
	var label string
	message.Level, label = severity(record.Level)
	_, err := io.WriteString(h.console, consoleLine(label, message.Stamp, h.name, message.Msg))
	// A failure to publish is itself logged, and must not be published in turn.
	if h.rosout != nil && !h.publishing {
		h.publishing = true
		h.rosout.Publish(&message)
		h.publishing = false
	}
	return err
}

func consoleLine(label string, stamp msgs.Time, name, text string) string {
	const second = msgs.Time(time.Second)
	return fmt.Sprintf("[%s] [%010d.%09d] [%s]: %s\n", label, stamp/second, stamp%second, oneLine(name), text)
}

func severity(level slog.Level) (uint8, string) {
	switch {
	case level < slog.LevelInfo:
		return msgs.LogDebug, "DEBUG"
	case level < slog.LevelWarn:
		return msgs.LogInfo, "INFO"
	case level < slog.LevelError:
		return msgs.LogWarn, "WARN"
	case level == slog.LevelError:
		return msgs.LogError, "ERROR"
	}
	return msgs.LogFatal, "FATAL"
}

func formatAttr(prefix string, attr slog.Attr) string {
	value := attr.Value.Resolve()
	if value.Kind() == slog.KindGroup {
		if attr.Key != "" {
			prefix += attr.Key + "."
		}
		var text string
		for _, member := range value.Group() {
			text += formatAttr(prefix, member)
		}
		return text
	}
	if attr.Equal(slog.Attr{}) {
		return ""
	}
	text := value.String()
	if text == "" || strings.ContainsAny(text, ` "=`) {
		text = strconv.Quote(text)
	}
	return " " + prefix + attr.Key + "=" + text
}

// oneLine escapes what could forge a record or drive a terminal, and cuts an endless text.
func oneLine(text string) string {
	var line strings.Builder
	line.Grow(min(len(text), longestMessage))
	for _, r := range text {
		switch {
		case line.Len() >= longestMessage:
			return line.String() + "…"
		case unicode.IsGraphic(r):
			line.WriteRune(r)
		default:
			line.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return line.String()
}
