package main

import (
	"cmp"
	"strings"

	"btnav/msgs/internal/schema"
)

var initialisms = map[string]bool{"id": true, "uid": true, "tf": true, "db": true, "ok": true}

// goCase turns frame_id or TF_ERROR into FrameID or TFError.
func goCase(name string) string {
	var out strings.Builder
	for word := range strings.SplitSeq(strings.ToLower(name), "_") {
		upper := 1
		if initialisms[word] {
			upper = len(word)
		}
		out.WriteString(strings.ToUpper(word[:upper]) + word[upper:])
	}
	return out.String()
}

func descriptorName(in *schema.Interface) string { return in.GoName + goCase(in.Category) }

func fieldName(field schema.Field) string { return cmp.Or(field.GoName, goCase(field.Name)) }

// isEmpty reports whether a field is a std_msgs/Empty, which takes a byte but needs no Go field.
func isEmpty(field schema.Field) bool { return field.Type == "std_msgs/msg/Empty" }

// method names the Encoder's and the Decoder's method for a primitive.
func method(kind schema.Kind) string {
	if kind == schema.Byte {
		kind = schema.Uint8
	}
	return goCase(kind.String())
}

func distroNames(set schema.Distros) []string {
	var names []string
	for index, name := range schema.DistroNames {
		if set&(2<<index) != 0 {
			names = append(names, goCase(name))
		}
	}
	return names
}

// distroSet is the Go expression for a set.
func distroSet(set schema.Distros) string {
	if set == schema.AllDistros {
		return "AllDistros"
	}
	return "1<<" + strings.Join(distroNames(set), "|1<<")
}
