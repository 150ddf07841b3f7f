package dynamic

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"btnav/internal/suggest"
	"btnav/internal/userfile"
	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

const maxFileSize = 1 << 20

var nouns = map[string]string{"msg": "a message", "srv": "a service", "action": "an action"}

type typeName struct{ pkg, category, name string }

func (n typeName) String() string { return n.pkg + "/" + n.category + "/" + n.name }

// The syntax also keeps a name from reaching outside an install's share directory.
var typeNameSyntax = regexp.MustCompile(`^(\w{1,200})/(?:(msg|srv|action)/)?(\w{1,200})$`)

// parseTypeName reads pkg/category/Name, pkg/Name or C++'s pkg::category::Name.
func parseTypeName(text, usualCategory string) (typeName, error) {
	match := typeNameSyntax.FindStringSubmatch(strings.ReplaceAll(strings.TrimSpace(text), "::", "/"))
	if match == nil {
		return typeName{}, fmt.Errorf("%.80q is not a type name: write package/%s/Name", text, usualCategory)
	}
	return typeName{match[1], cmp.Or(match[2], usualCategory), match[3]}, nil
}

func (n typeName) directory(prefix string) string {
	return filepath.Join(prefix, "share", n.pkg, n.category)
}

// find returns the definition in the first prefix that has one, or else the built-in one.
func (r *Resolver) find(name typeName) (*schema.Interface, error) {
	for _, prefix := range r.prefixes {
		if prefix == "" {
			continue
		}
		file := filepath.Join(name.directory(prefix), name.name+"."+name.category)
		text, err := userfile.Read(file, maxFileSize)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		return schema.ParseROS(name.pkg, name.category, name.name, file, string(text))
	}
	builtin, err := schema.Builtin()
	if err != nil {
		return nil, err
	}
	for _, in := range builtin {
		if in.Name != name.String() {
			continue
		}
		if distros := msgs.Distros(in.Distros); !distros.Has(r.distro) {
			return nil, fmt.Errorf("%s does not exist in %s, only in %s", name, r.distro, distros)
		}
		return in, nil
	}
	return nil, r.notFound(name, builtin)
}

func (r *Resolver) notFound(name typeName, builtin []*schema.Interface) error {
	var neighbours []string
	for _, in := range builtin {
		if other, ok := strings.CutPrefix(in.Name, name.pkg+"/"+name.category+"/"); ok {
			neighbours = append(neighbours, other)
		}
	}
	for _, prefix := range r.prefixes {
		entries, _ := os.ReadDir(name.directory(prefix)) // most prefixes lack the package
		for _, entry := range entries {
			if entry.Name() == name.name+".idl" {
				return fmt.Errorf("%s is installed only as an .idl file; a .%s file is needed", name, name.category)
			}
			if other, ok := strings.CutSuffix(entry.Name(), "."+name.category); ok {
				neighbours = append(neighbours, other)
			}
		}
	}
	advice := cmp.Or(suggest.Hint(name.name, neighbours), "; source the workspace that installs it")
	return fmt.Errorf("unknown type %s: it is neither built in nor under AMENT_PREFIX_PATH%s", name, advice)
}
