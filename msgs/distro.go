package msgs

import (
	"fmt"
	"slices"
	"strings"

	"btnav/msgs/internal/schema"
)

// Distro is a ROS 2 distribution. Later ones compare greater.
type Distro uint8

// The distros. AnyDistro means that none was chosen; codecs then use the newest layouts.
const (
	AnyDistro Distro = iota
	Humble
	Jazzy
	Kilted
	Lyrical
)

// ParseDistro reads a name as ROS_DISTRO spells it. The empty name is AnyDistro, and rolling is the newest.
func ParseDistro(name string) (Distro, error) {
	lower := strings.ToLower(strings.TrimSpace(name))
	if lower == "rolling" {
		return Lyrical, nil
	}
	index := slices.Index(schema.DistroNames, lower)
	if index < 0 && lower != "" && lower != AnyDistro.String() {
		return AnyDistro, fmt.Errorf("unknown ROS distro %q: use one of %s, rolling", name, AllDistros)
	}
	return Distro(index + 1), nil
}

func (d Distro) String() string {
	switch {
	case d == AnyDistro:
		return "any"
	case d > Lyrical:
		return fmt.Sprintf("distro(%d)", uint8(d))
	}
	return schema.DistroNames[d-1]
}

// Layout returns the distro whose layouts the codecs use for d.
func (d Distro) Layout() Distro {
	if d == AnyDistro {
		return Lyrical
	}
	return d
}

// Distros is a set of distros, in which d is the bit 1<<d.
type Distros uint8

// AllDistros holds every distro.
const AllDistros = Distros(schema.AllDistros)

// Has reports whether d is in the set. AnyDistro is in every set.
func (s Distros) Has(d Distro) bool { return (s|1)>>d&1 != 0 }

func (s Distros) String() string {
	var names []string
	for d := Humble; d <= Lyrical; d++ {
		if s.Has(d) {
			names = append(names, d.String())
		}
	}
	return strings.Join(names, ", ")
}
