package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCompletions tells `navigator completion` what the arguments of each command are.
func (app *App) addCompletions(root *cobra.Command) {
	words := func(words ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	}
	files := func(extensions ...string) cobra.CompletionFunc {
		return cobra.FixedCompletions(extensions, cobra.ShellCompDirectiveFilterFileExt)
	}
	trees, yaml := files("xml"), files("yaml", "yml")
	arguments := map[string]cobra.CompletionFunc{
		"check": trees, "test": yaml, "nodes": app.completeNodes,
		"run": words(), "demo": words(), "sim": words(), "goal": words(),
	}
	values := map[string]cobra.CompletionFunc{"tree": trees, "mission": trees, "params": yaml, "map": yaml}

	// Registering fails only for a flag that is absent or has a completion already.
	for _, flag := range []string{"distro", "nav2"} {
		_ = root.RegisterFlagCompletionFunc(flag, words("humble", "jazzy", "kilted", "lyrical", "rolling"))
	}
	for _, command := range root.Commands() {
		command.ValidArgsFunction = arguments[command.Name()]
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if complete, ok := values[flag.Name]; ok {
				_ = command.RegisterFlagCompletionFunc(flag.Name, complete)
			}
		})
	}
}

func (app *App) completeNodes(*cobra.Command, []string, string) (ids []string, _ cobra.ShellCompDirective) {
	for _, model := range app.Nodes.Models() {
		if model.Refused == "" {
			ids = append(ids, model.ID)
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
