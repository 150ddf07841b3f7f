// Command gen writes the message structs and codecs of package msgs into the current directory.
package main

import (
	"fmt"
	"go/format"
	"log"
	"os"
	"path"
	"strings"

	"btnav/msgs/internal/schema"
)

func main() {
	files, err := generate()
	if err != nil {
		log.Fatal(err)
	}
	for name, source := range files {
		if err := os.WriteFile(name, source, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the content of each generated file by name: one for each schema file, and one for the tests.
func generate() (map[string][]byte, error) {
	interfaces, err := schema.Builtin()
	if err != nil {
		return nil, err
	}
	messages := map[string]*schema.Message{}
	for _, in := range interfaces {
		messages[in.Parts[0].Name] = in.Parts[0]
	}
	writers := map[string]*writer{}
	for _, in := range interfaces {
		name := strings.TrimSuffix(path.Base(in.File), ".schema") + "_gen.go"
		if writers[name] == nil {
			writers[name] = &writer{messages: messages}
			writers[name].line("package msgs")
		}
		writers[name].declare(in)
	}
	writers["catalog_gen_test.go"] = catalog(interfaces)
	files := map[string][]byte{}
	for name, w := range writers {
		source := "// Code generated from internal/schema/builtin by go generate. DO NOT EDIT.\n\n" + w.String()
		if files[name], err = format.Source([]byte(source)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return files, nil
}

// catalog lists every type, so that no test has to.
func catalog(interfaces []*schema.Interface) *writer {
	w := &writer{}
	w.line("package msgs_test\n\nimport \"btnav/msgs\"\n\nvar catalog = []codec{")
	for _, in := range interfaces {
		for _, part := range schema.PartNames[in.Category] {
			w.line("codecOf(msgs.%s),", strings.TrimSuffix(descriptorName(in)+"."+part, "."))
		}
	}
	w.line("}")
	return w
}

// writer builds the source of one file.
type writer struct {
	strings.Builder
	messages map[string]*schema.Message
}

func (w *writer) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }
