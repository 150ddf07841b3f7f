package dynamic

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"btnav/msgs"
	"btnav/msgs/internal/schema"
)

// InstalledNav2 returns the distro whose layouts fit the sourced nav2_msgs best, and the types that
// still differ. People build a newer Nav2 on an older ROS, so that need not be the expected distro,
// which is returned if none fits better or nav2_msgs is not installed.
func InstalledNav2(expected msgs.Distro) (distro msgs.Distro, differing []string, err error) {
	install := FromEnvironment(msgs.AnyDistro)
	if !install.has("nav2_msgs/action") {
		return expected, nil, nil
	}
	builtin, err := schema.Builtin()
	if err != nil {
		return expected, nil, err
	}
	types := slices.DeleteFunc(slices.Clone(builtin), func(in *schema.Interface) bool {
		return !strings.HasPrefix(in.Name, "nav2_msgs/") || !install.has(in.Name+"."+in.Category)
	})
	for i, candidate := range []msgs.Distro{expected.Layout(), msgs.Lyrical, msgs.Kilted, msgs.Jazzy, msgs.Humble} {
		others, err := install.differing(types, candidate)
		if err != nil {
			return expected, nil, err
		}
		if i == 0 || len(others) < len(differing) {
			distro, differing = candidate, others
		}
		if len(differing) == 0 {
			break
		}
	}
	return distro, differing, nil
}

// has reports whether a path exists under some prefix's share directory.
func (r *Resolver) has(path string) bool {
	return slices.ContainsFunc(r.prefixes, func(prefix string) bool {
		_, err := os.Stat(filepath.Join(prefix, "share", path))
		return prefix != "" && err == nil
	})
}

// differing names the types that the install lays out otherwise than a distro that has them too.
func (r *Resolver) differing(types []*schema.Interface, distro msgs.Distro) (names []string, err error) {
	builtin := NewResolver(distro)
	for _, in := range types {
		if !msgs.Distros(in.Distros).Has(distro) {
			continue
		}
		for _, part := range in.Parts {
			installed, err := r.Hash(part.Name)
			if err != nil {
				return nil, err
			}
			if ours, _ := builtin.Hash(part.Name); ours != installed {
				names = append(names, in.Name)
				break
			}
		}
	}
	return names, nil
}
