package dynamic

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

// Hashes cover every field's name, type and place.
func TestBuiltInTypesMatchTheSourcedInstall(t *testing.T) {
	distro, err := msgs.ParseDistro(os.Getenv("ROS_DISTRO"))
	if err != nil || distro == msgs.AnyDistro || os.Getenv("AMENT_PREFIX_PATH") == "" {
		t.Skip("no supported ROS install is sourced")
	}
	ours, theirs := NewResolver(distro), FromEnvironment(distro)
	interfaces, err := schema.Builtin()
	require.NoError(t, err)
	for _, in := range interfaces {
		t.Run(in.Name, func(t *testing.T) {
			name, err := parseTypeName(in.Name, "")
			require.NoError(t, err)
			if installed, err := theirs.find(name); installed == in || err != nil && !msgs.Distros(in.Distros).Has(distro) {
				t.Skip("not installed")
			}
			for _, part := range in.Parts {
				want, err := theirs.Hash(part.Name)
				require.NoError(t, err)
				got, err := ours.Hash(part.Name)
				require.NoError(t, err)
				assert.Equal(t, want, got, part.Name)
				assertSameValues(t, theirs.layouts[part.Name], ours.layouts[part.Name])
			}
		})
	}
}

func assertSameValues(t *testing.T, want, got *layout) {
	assert.Equal(t, string(want.appendYAML(nil, want.initial)), string(got.appendYAML(nil, got.initial)), "defaults")
	for name, value := range got.constants {
		if installed, ok := want.constants[name]; ok {
			assert.Equal(t, installed, value, name)
		} else {
			t.Logf("the install has no constant %s in %s", name, got.name)
		}
	}
}
