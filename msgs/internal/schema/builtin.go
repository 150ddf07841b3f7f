package schema

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

//go:embed builtin/*.schema
var builtinFiles embed.FS

// Builtin returns the interfaces of the project's schema files. To add a type, describe it under
// builtin/ and run "go generate ./msgs". With ROS sourced, "go test ./msgs/dynamic -run Sourced"
// compares it with the install. The lines of a schema file are:
//
//	package NAME                    the package of what follows
//	msg|srv|action|native NAME      starts a type, whose parts --- separates; native has handwritten Go
//	FIELD; FIELD                    fields in ROS's syntax, with messages under their Go names
//	FIELD -> GoName                 renames a field; Poses.Goals nests it in another distro's
//	humble kilted+: LINE            a line for these distros only; + adds the later ones
//	const TYPE PREFIX NAME=VALUE…   constants with a Go prefix, or - for none
var Builtin = sync.OnceValues(func() ([]*Interface, error) {
	files, err := fs.Glob(builtinFiles, "builtin/*.schema")
	if err != nil {
		return nil, err
	}
	var reader schemaReader
	for _, file := range files {
		text, err := builtinFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if err := reader.readFile(file, string(text)); err != nil {
			return nil, err
		}
	}
	return reader.all, reader.resolveNames()
})

type schemaReader struct {
	parts
	file, pkg string
	all       []*Interface
}

func (r *schemaReader) readFile(file, text string) error {
	r.file = file
	for index, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		if err := r.readLine(strings.TrimSpace(line), index+1); err != nil {
			return fmt.Errorf("%s:%d: %w", file, index+1, err)
		}
	}
	return r.finish()
}

func (r *schemaReader) readLine(line string, number int) error {
	distros := AllDistros
	if names, rest, found := strings.Cut(line, ":"); found {
		var err error
		if distros, err = parseDistros(names); err != nil {
			return err
		}
		line = rest
	}
	words := strings.Fields(line)
	switch {
	case len(words) == 0:
		return nil
	case len(words) == 2 && words[0] == "package":
		r.pkg = words[1]
		return nil
	case len(words) >= 2 && (words[0] == "native" || PartNames[words[0]] != nil):
		return r.begin(words[0], words[1], words[len(words)-1], distros)
	case r.in == nil:
		return errors.New("expected package, msg, srv, action or native")
	case line == "---":
		return r.advance()
	case len(words) > 3 && words[0] == "const":
		r.addConstants(kindOf(words[1]), strings.Trim(words[2], "-"), words[3:])
		return nil
	}
	return r.addFields(line, number, distros)
}

func (r *schemaReader) begin(keyword, name, goName string, distros Distros) error {
	if err := r.finish(); err != nil {
		return err
	}
	in := newInterface(r.pkg, strings.Replace(keyword, "native", "msg", 1), name, goName, r.file)
	in.Distros = distros
	in.Parts[0].Native = keyword == "native"
	r.parts = parts{in: in}
	r.all = append(r.all, in)
	return nil
}

func (r *schemaReader) addConstants(kind Kind, goPrefix string, pairs []string) {
	for _, pair := range pairs {
		name, value, _ := strings.Cut(pair, "=")
		r.current().Constants = append(r.current().Constants, Constant{Name: name, Kind: kind, Value: value, GoPrefix: goPrefix})
	}
}

func (r *schemaReader) addFields(line string, number int, distros Distros) error {
	for text := range strings.SplitSeq(line, ";") {
		text, goName, _ := strings.Cut(text, "->")
		field, err := parseField(text, number)
		if err != nil {
			return err
		}
		field.Distros, field.GoName = distros, strings.TrimSpace(goName)
		r.current().Fields = append(r.current().Fields, field)
	}
	return nil
}

// resolveNames turns the short names that fields use for messages into full ones.
func (r *schemaReader) resolveNames() error {
	fullNames := map[string]string{}
	for _, in := range r.all {
		if in.Category == "msg" {
			fullNames[in.GoName] = in.Name
		}
	}
	for _, in := range r.all {
		for _, part := range in.Parts {
			for i, field := range part.Fields {
				if part.Fields[i].Type = fullNames[field.Type]; field.Kind == Nested && part.Fields[i].Type == "" {
					return fmt.Errorf("%s:%d: unknown type %s", in.File, field.Line, field.Type)
				}
			}
		}
	}
	return nil
}

// parseDistros reads names such as "humble kilted+", where + takes in the later distros.
func parseDistros(names string) (Distros, error) {
	var set Distros
	for word := range strings.FieldsSeq(names) {
		name, andLater := strings.CutSuffix(word, "+")
		index := slices.Index(DistroNames, name)
		if index < 0 {
			return 0, fmt.Errorf("unknown distro %q", name)
		}
		set |= 2 << index
		if andLater {
			set |= AllDistros & (AllDistros << index)
		}
	}
	return set, nil
}
