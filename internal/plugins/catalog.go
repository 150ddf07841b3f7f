package plugins

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"btnav/bt"
)

// nav2Libraries are those of every distro since Foxy. No pattern would do: people name theirs alike.
//
//go:embed nav2_libraries.txt
var nav2Libraries string

// UsersLibraries leaves Nav2's own out of plugin_lib_names. The navigator has their nodes itself.
func UsersLibraries(names []string) (users []string) {
	stock := strings.Fields(nav2Libraries)
	for _, name := range names {
		if name != "" && !slices.Contains(stock, name) && !slices.Contains(users, name) {
			users = append(users, name)
		}
	}
	return users
}

// Catalog is what some libraries register.
type Catalog struct {
	libraries []library
	enums     map[string]int64
}

type library struct {
	name  string
	nodes []bt.Spec
}

func writeLoad(w *writer, library string) { w.text("lib" + library + ".so") }

// Describe asks a host that joins no network, makes no node and ends at once. The catalog has the
// libraries that could be loaded, and the error names the others.
func Describe(launch Launcher, names []string, limit time.Duration) (*Catalog, error) {
	catalog := &Catalog{enums: map[string]int64{}}
	conn, err := launch(true)
	if err != nil {
		return catalog, fmt.Errorf("%s cannot be loaded: %w", strings.Join(names, ", "), err)
	}
	defer conn.Close()
	var faults []string
	for i, name := range names {
		refusal, err := catalog.load(conn, name, limit)
		if err != nil {
			// A library that brings the host down must not hide those after it, nor those before.
			rest, restErr := Describe(launch, slices.Delete(slices.Clone(names), i, i+1), limit)
			fault := fmt.Sprintf("%s cannot be loaded: the plugin host %v; %s", name, err, rebuildAdvice)
			if restErr != nil {
				fault += "; " + restErr.Error()
			}
			return rest, errors.New(fault)
		}
		if refusal != "" {
			faults = append(faults, fmt.Sprintf("%s cannot be loaded: %s", name, explain(name, refusal)))
		}
	}
	if faults != nil {
		return catalog, errors.New(strings.Join(faults, "; "))
	}
	return catalog, nil
}

const rebuildAdvice = "if it was built for another distro, build it again"

// explain words what the dynamic loader said.
func explain(library, refusal string) string {
	switch {
	case strings.HasPrefix(refusal, "lib"+library+".so: cannot open"):
		return fmt.Sprintf("lib%s.so is not in LD_LIBRARY_PATH; source its workspace", library)
	case strings.Contains(refusal, ".so"):
		return refusal + "; " + rebuildAdvice
	}
	return refusal
}

// load has an error only if the host is of no more use.
func (c *Catalog) load(conn Conn, name string, limit time.Duration) (refusal string, err error) {
	var w writer
	writeLoad(w.number(int64(loadRequest)).number(0).number(0).text(""), name)
	_ = conn.Send(w.bytes) // Receive tells why
	message, err := conn.Receive(limit)
	if err != nil {
		return "", err
	} else if message == nil {
		return "", fmt.Errorf("did not answer within %v", limit)
	}
	r := reader{bytes: message}
	kind, _ := replyKind(r.number()), r.number()
	if kind == threwReply {
		return cmp.Or(r.text(), "it threw"), nil
	}
	added, content := library{name: name}, reader{bytes: r.blob()}
	content.each(func(r *reader) {
		if spec, usable := readSpec(r, name); usable {
			added.nodes = append(added.nodes, spec)
		}
	})
	content.each(func(r *reader) {
		name := r.text()
		c.enums[name] = r.number()
	})
	if content.failed {
		return "", errGarbled
	}
	slices.SortFunc(added.nodes, func(a, b bt.Spec) int { return cmp.Compare(a.ID, b.ID) })
	c.libraries = append(c.libraries, added)
	return "", nil
}

func readSpec(r *reader, library string) (spec bt.Spec, usable bool) {
	spec = bt.Spec{ID: r.text(), Help: fmt.Sprintf("From the C++ plugin %s.", library), Role: bt.Role{Purpose: bt.WritesAnyKey}}
	kinds, kindName := []bt.Kind{bt.Action, bt.Condition, bt.Control, bt.Decorator}, r.text()
	r.each(func(r *reader) {
		port := bt.PortModel{Name: r.text(), Direction: bt.Direction(r.number()), Type: r.text(), Default: r.text(), Help: r.text()}
		// Version 3 lets a plugin declare these two, though no tree can set them.
		if port.Name != "name" && port.Name != "ID" && port.Direction <= bt.InputOutput {
			spec.Ports = append(spec.Ports, port)
		}
	})
	slices.SortFunc(spec.Ports, func(a, b bt.PortModel) int { return cmp.Compare(a.Name, b.Name) })
	kind := slices.IndexFunc(kinds, func(kind bt.Kind) bool { return kind.String() == kindName })
	spec.Kind = kinds[max(kind, 0)]
	return spec, kind >= 0 && spec.ID != ""
}
