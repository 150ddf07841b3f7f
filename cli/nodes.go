package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"btnav/bt"
	"btnav/internal/suggest"
)

func init() { commands = append(commands, (*App).nodesCommand) }

func (app *App) nodesCommand() *cobra.Command {
	var palette bool
	var paramsFiles []string
	command := &cobra.Command{
		Use:   "nodes [--groot] [NODE…]",
		Short: "Print the node reference, or Groot2's palette",
		Long:  "Print every node that trees may use, or the named ones, with their ports, as Markdown.",
		RunE: func(_ *cobra.Command, ids []string) error {
			nav, err := app.offlineNavigator(paramsFiles, nil)
			if err != nil {
				return err
			}
			models, err := chooseModels(nav.Registry(), ids)
			if err != nil {
				return err
			}
			switch {
			case palette:
				// The editor has BehaviorTree.CPP's own nodes already.
				_, err = app.Stdout.Write(bt.ModelsXML(slices.DeleteFunc(models, func(m bt.Model) bool { return m.Builtin || m.Refused != "" })))
			case len(ids) > 0:
				_, err = fmt.Fprint(app.Stdout, strings.TrimPrefix(describeNodes(models), "\n"))
			default:
				_, err = fmt.Fprint(app.Stdout, nodeReference(models))
			}
			return err
		},
	}
	command.Flags().BoolVar(&palette, "groot", false, "print a TreeNodesModel for Groot2 to import")
	command.Flags().StringArrayVar(&paramsFiles, "params", nil, "a parameter file, to include the nodes that it declares")
	return command
}

func chooseModels(registry *bt.Registry, ids []string) ([]bt.Model, error) {
	all := registry.Models()
	if len(ids) == 0 {
		return all, nil
	}
	var known []string
	for _, model := range all {
		known = append(known, model.ID)
	}
	var chosen []bt.Model
	for _, id := range ids {
		model, ok := registry.Model(id)
		if !ok {
			return nil, fmt.Errorf("there is no node %.80q%s", id, suggest.Hint(id, known))
		}
		chosen = append(chosen, model)
	}
	return chosen, nil
}

const referenceHead = "# Nodes\n\n" +
	"Every node that a tree may use. `navigator nodes` prints this page from the nodes' own declarations, and\n" +
	"`navigator nodes NAME` one entry of it. A port's other names are accepted in its place.\n"

func nodeReference(models []bt.Model) string {
	var index, entries strings.Builder
	for _, kind := range []bt.Kind{bt.Control, bt.Decorator, bt.Condition, bt.Action} {
		ofKind := slices.DeleteFunc(slices.Clone(models), func(m bt.Model) bool { return m.Kind != kind })
		var links []string
		for _, model := range ofKind {
			links = append(links, fmt.Sprintf("[%s](#%s)", model.ID, strings.ToLower(model.ID)))
		}
		fmt.Fprintf(&index, "\n**%ss:** %s\n", kind, strings.Join(links, ", "))
		fmt.Fprintf(&entries, "\n## %ss\n%s", kind, describeNodes(ofKind))
	}
	return referenceHead + index.String() + entries.String()
}

// markdown keeps help and defaults as text in a table's cell.
var markdown = strings.NewReplacer("|", `\|`, "<", `\<`, "*", `\*`, "\n", " ")

func describeNodes(models []bt.Model) string {
	var text strings.Builder
	for _, model := range models {
		fmt.Fprintf(&text, "\n### %s\n\n%s\n", model.ID, markdown.Replace(strings.Join(nodeSentences(model), " ")))
		if len(model.Ports) > 0 {
			text.WriteString("\n| Port | Direction | Type | Default | Meaning |\n| --- | --- | --- | --- | --- |\n")
		}
		for _, port := range model.Ports {
			preset := markdown.Replace(port.Default)
			if port.Required {
				preset = "*required*"
			}
			fmt.Fprintf(&text, "| `%s` | %s | %s | %s | %s |\n", strings.Join(append([]string{port.Name}, port.Aliases...), "`, `"),
				port.Direction, markdown.Replace(cmp.Or(port.Type, "any")), preset, markdown.Replace(port.Help))
		}
	}
	return text.String()
}

func nodeSentences(model bt.Model) []string {
	sentences := []string{model.Help}
	switch {
	case model.Kind != bt.Control:
	case model.MinChildren == model.MaxChildren:
		sentences = append(sentences, fmt.Sprintf("It has %d children.", model.MinChildren))
	case model.MaxChildren > 0:
		sentences = append(sentences, fmt.Sprintf("It has %d to %d children.", model.MinChildren, model.MaxChildren))
	case model.MinChildren > 1:
		sentences = append(sentences, fmt.Sprintf("It has at least %d children.", model.MinChildren))
	}
	if model.AnyPort {
		sentences = append(sentences, "It takes other attributes too.")
	}
	if model.Builtin {
		sentences = append(sentences, "From BehaviorTree.CPP.")
	}
	if model.Refused != "" {
		sentences = append(sentences, "Not available: "+model.Refused+".")
	}
	return sentences
}
