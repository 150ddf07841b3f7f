package main

import (
	"math"
	"strings"

	"btnav/msgs/internal/schema"
)

func (w *writer) encoder(message *schema.Message) {
	w.line("\nfunc encode%s(e *Encoder, v *%[1]s) {", message.GoName)
	if len(message.Fields) == 0 {
		w.line("e.Uint8(0)")
	} else if floats := w.floats(message, "v"); len(floats) > 1 {
		w.line("b := (*[%d]byte)(e.extend(8, %[1]d))", 8*len(floats))
		for i, value := range floats {
			w.line("putFloat64(b[%d:], %s)", 8*i, value)
		}
	} else {
		for _, run := range runs(message.Fields) {
			w.guarded("e", run, w.encodeField)
			w.closeGuard(run)
		}
	}
	w.line("}")
}

func (w *writer) encodeField(field schema.Field) {
	value := "v." + fieldName(field)
	if field.Shape == schema.Sequence {
		w.line("e.Uint32(uint32(len(%s)))", value)
		if isBytes(field) {
			w.line("e.Raw(%s)", value)
			return
		}
	}
	w.eachElement(field, value, func(element string) {
		switch {
		case isEmpty(field):
			w.line("e.Uint8(0)")
		case field.Kind == schema.Nested:
			w.line("encode%s(e, &%s)", w.messages[field.Type].GoName, element)
		default:
			w.line("e.%s(%s)", method(field.Kind), element)
		}
	})
}

func (w *writer) decoder(message *schema.Message) {
	w.line("\nfunc decode%s(d *Decoder, v *%[1]s) {", message.GoName)
	if len(message.Fields) == 0 {
		w.line("d.Uint8()")
	} else if floats := w.floats(message, "v"); len(floats) > 1 {
		w.line("b := (*[%d]byte)(d.words(8, %[1]d))", 8*len(floats))
		for i, value := range floats {
			w.line("%s = getFloat64(b[%d:])", value, 8*i)
		}
	} else {
		for _, run := range runs(message.Fields) {
			w.guarded("d", run, w.decodeField)
			w.zeroAbsent(message, run)
			w.closeGuard(run)
		}
	}
	w.line("}")
}

func (w *writer) decodeField(field schema.Field) {
	value := "v." + fieldName(field)
	if field.Shape == schema.Sequence {
		w.line("%s = resize(%[1]s, d.Count(%d))", value, w.leastElementSize(field))
		if isBytes(field) {
			w.line("copy(%s, d.Raw(len(%[1]s)))", value)
			return
		}
	}
	w.eachElement(field, value, func(element string) {
		switch {
		case isEmpty(field):
			w.line("d.Uint8()")
		case field.Kind == schema.Nested:
			w.line("decode%s(d, &%s)", w.messages[field.Type].GoName, element)
		case field.Kind == schema.String:
			w.line("d.StringInto(&%s)", element)
		default:
			w.line("%s = d.%s()", element, method(field.Kind))
		}
	})
}

// zeroAbsent clears the fields that the distro lacks, so that a reused value keeps nothing stale.
func (w *writer) zeroAbsent(message *schema.Message, run []schema.Field) {
	if run[0].Distros == schema.AllDistros {
		return
	}
	var lines []string
	for _, field := range run {
		value := "v." + fieldName(field)
		if part, ok := partOf(message, field); ok {
			_, inner, _ := strings.Cut(part.GoName, ".")
			lines = append(lines, value+" = "+w.goType(field)+"{"+inner+": v."+part.GoName+"}")
		} else if !isEmpty(field) && !strings.Contains(field.GoName, ".") {
			lines = append(lines, "setZero(&"+value+")")
		}
	}
	if len(lines) > 0 {
		w.line("} else {\n%s", strings.Join(lines, "\n"))
	}
}

// runs groups neighbouring fields that exist in the same distros.
func runs(fields []schema.Field) [][]schema.Field {
	var all [][]schema.Field
	for i, field := range fields {
		if i == 0 || field.Distros != fields[i-1].Distros {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], field)
	}
	return all
}

func (w *writer) guarded(codec string, run []schema.Field, write func(schema.Field)) {
	if run[0].Distros != schema.AllDistros {
		w.line("if Distros(%s).Has(%s.distro) {", distroSet(run[0].Distros), codec)
	}
	for _, field := range run {
		write(field)
	}
}

func (w *writer) closeGuard(run []schema.Field) {
	if run[0].Distros != schema.AllDistros {
		w.line("}")
	}
}

func (w *writer) eachElement(field schema.Field, value string, write func(element string)) {
	if field.Shape == schema.Single {
		write(value)
		return
	}
	w.line("for i := range %s {", value)
	write(value + "[i]")
	w.line("}")
}

func isBytes(field schema.Field) bool { return field.Kind == schema.Byte || field.Kind == schema.Uint8 }

// floats lists the leaves of a message made of float64s alone, such as a pose, which is
// copied as one block. For any other message it returns nil.
func (w *writer) floats(message *schema.Message, value string) []string {
	var leaves []string
	for _, field := range message.Fields {
		inner := []string{value + "." + fieldName(field)}
		if field.Kind == schema.Nested {
			inner = w.floats(w.messages[field.Type], inner[0])
		} else if field.Kind != schema.Float64 {
			return nil
		}
		if inner == nil || field.Shape != schema.Single || field.Distros != schema.AllDistros {
			return nil
		}
		leaves = append(leaves, inner...)
	}
	return leaves
}

// leastElementSize is the fewest bytes that one element of a field takes in any distro.
func (w *writer) leastElementSize(field schema.Field) int {
	least := math.MaxInt
	for index := range schema.DistroNames {
		least = min(least, w.elementSize(field, 2<<index))
	}
	return least
}

func (w *writer) elementSize(field schema.Field, distro schema.Distros) int {
	if field.Kind != schema.Nested {
		return field.Kind.Size()
	}
	size := 0
	for _, inner := range w.messages[field.Type].Fields {
		if inner.Distros&distro != 0 {
			size += inner.LeastSize(w.elementSize(inner, distro))
		}
	}
	return max(size, 1)
}
