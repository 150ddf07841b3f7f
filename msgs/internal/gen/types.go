package main

import (
	"fmt"
	"slices"
	"strings"

	"btnav/msgs/internal/schema"
)

// declare writes all that an interface needs: its descriptor, constants, structs and codecs.
func (w *writer) declare(in *schema.Interface) {
	w.descriptor(in)
	for _, message := range in.Parts {
		if message.Native {
			continue
		}
		w.constants(message)
		w.structure(message)
		w.encoder(message)
		w.decoder(message)
	}
}

func (w *writer) descriptor(in *schema.Interface) {
	name, distros := descriptorName(in), distroSet(in.Distros)
	literal := func(m *schema.Message) string {
		return fmt.Sprintf("Type[%s]{Name: %q, Distros: %s, Encode: encode%[1]s, Decode: decode%[1]s}", m.GoName, m.Name, distros)
	}
	w.line("\n// %s describes %s.", name, in.Name)
	if in.Category == "msg" {
		w.line("var %s = %s", name, literal(in.Parts[0]))
		return
	}
	var parts []string
	for _, part := range in.Parts {
		parts = append(parts, part.GoName)
	}
	generic := map[string]string{"srv": "Service", "action": "Action"}[in.Category]
	w.line("var %s = %s[%s]{\nName: %q,\nDistros: %s,", name, generic, strings.Join(parts, ", "), in.Name, distros)
	for i, part := range in.Parts {
		w.line("%s: %s,", schema.PartNames[in.Category][i], literal(part))
	}
	w.line("}")
}

func (w *writer) constants(message *schema.Message) {
	if len(message.Constants) == 0 {
		return
	}
	w.line("\n// Constants of %s.\nconst (", message.Name)
	for _, constant := range message.Constants {
		w.line("%s%s %s = %s", constant.GoPrefix, goCase(constant.Name), constant.Kind, constant.Value)
	}
	w.line(")")
}

func (w *writer) structure(message *schema.Message) {
	w.line("\n// %s is %s.\ntype %[1]s struct {", message.GoName, message.Name)
	for _, field := range message.Fields {
		if isEmpty(field) || strings.Contains(field.GoName, ".") {
			continue
		}
		tag, remark := field.Name, ""
		if field.Distros != schema.AllDistros {
			remark = " // " + strings.Join(distroNames(field.Distros), ", ")
		}
		// One ROS name may have a type, and so a Go field, for each distro.
		if field.GoName != "" && slices.ContainsFunc(message.Fields, func(f schema.Field) bool { return f.Name == tag && f != field }) {
			tag += "_" + strings.ToLower(distroNames(field.Distros)[0])
		}
		if part, ok := partOf(message, field); ok {
			remark += "; elsewhere only " + part.GoName
		}
		w.line("%s %s `json:%q`%s", fieldName(field), w.goType(field), tag, remark)
	}
	w.line("}")
}

// partOf finds the field that other distros keep inside whole's Go field.
func partOf(message *schema.Message, whole schema.Field) (schema.Field, bool) {
	for _, field := range message.Fields {
		if strings.HasPrefix(field.GoName, fieldName(whole)+".") {
			return field, true
		}
	}
	return schema.Field{}, false
}

func (w *writer) goType(field schema.Field) string {
	element := field.Kind.String()
	if field.Kind == schema.Nested {
		element = w.messages[field.Type].GoName
	}
	switch field.Shape {
	case schema.Array:
		return fmt.Sprintf("[%d]%s", field.Len, element)
	case schema.Sequence:
		return "[]" + element
	}
	return element
}
