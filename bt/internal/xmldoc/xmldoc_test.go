package xmldoc_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"btnav/bt/internal/xmldoc"
)

const clean = "<root>\n<BehaviorTree>\n<Say text=\"é &lt; b &amp;&amp; c > d\"/></BehaviorTree></root>"

func TestFilesAsPeopleSaveThem(t *testing.T) {
	encode := func(e encoding.Encoding, text string) string {
		encoded, err := e.NewEncoder().String(text)
		require.NoError(t, err)
		return encoded
	}
	declare := func(name string) string { return `<?xml version="1.1" encoding="` + name + `"?>` + clean }
	want, fault := xmldoc.Parse([]byte(clean))
	require.Nil(t, fault)
	say := want.Children[0].Children[0]
	require.Equal(t, 3, say.Line)
	require.Equal(t, "é < b && c > d", say.Attr("text"))

	for name, text := range map[string]string{
		"byte-order mark":   "\ufeff" + clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"Latin-1":           encode(charmap.ISO8859_1, declare("ISO-8859-1")),
		"UTF-16":            encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), declare("UTF-16")),
		"UTF-16 in name":    declare("UTF-16"),
		"bare < and &":      strings.NewReplacer("&lt;", "<", "&amp;", "&").Replace(clean),
		"rules in comments": "<!------ 注释 \xff <old/> ---->" + clean + "<!-- end -->",
		"doctype and text":  "<!DOCTYPE root>" + strings.Replace(clean, "<Say", "stray & <![CDATA[<x>]]><Say", 1),
	} {
		root, fault := xmldoc.Parse([]byte(text))
		require.Nil(t, fault, name)
		got := root.Children[0].Children[0]
		assert.Equal(t, say.Line, got.Line, name)
		assert.Equal(t, say.Attr("text"), got.Attr("text"), name)
	}
}

func TestFaultsHaveTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"<root>\n<BehaviorTree>":                              "line 2: <BehaviorTree> is never closed",
		"<root>\n<!-- <BehaviorTree>":                         "line 2: <!-- is never closed with -->",
		"<root>\n<BehaviorTree ID=\"a>\n</root>":              "line 2: the tag <BehaviorTree lacks a closing > or a quote",
		"<root><!--\n\n--><BehaviorTree\nID/></root>":         "line 4: bad XML: attribute name without = in element",
		"<root><BehaviorTree/></root>\n<root/>":               "line 2: there is more markup after </root>",
		"<BehaviorTree/>":                                     "line 1: not a behavior tree: its top element must be <root>",
		"<root>\n<<<<<<< HEAD\n<BehaviorTree/>=======</root>": "line 2: a < must be followed by the name of an element",
	} {
		_, fault := xmldoc.Parse([]byte(text))
		assert.EqualError(t, fault, want)
	}
}
