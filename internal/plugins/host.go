// Package plugins runs the nodes of a robot's C++ plugins, in a process of their own: the program
// in plugin_host/. That only does as it is told; what to do about a plugin that blocks, throws,
// crashes or drives is decided here.
package plugins

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/ros/params"
)

// Config is what a Host takes from the navigator.
type Config struct {
	Launch  Launcher
	Catalog *Catalog
	Env     *kit.Env
	Core    *kit.Core
	// Sources may have a section for the node that plugins are given.
	Sources *params.Sources
	// Timeout is how long a plugin may block.
	Timeout func() time.Duration
	// Goal numbers the running navigation goal, and is 0 between goals.
	Goal func() bt.Origin
	// Behaviors are the actions of Nav2's behavior server.
	Behaviors []string
	// Globals are the keys that every subtree sees.
	Globals []string
}

// Host has a process while a loaded tree has a plugin's node. It belongs to the ROS node's goroutine.
type Host struct {
	Config
	session *session
	// ending are the sessions that have been replaced, and still have halts to run.
	ending []*session
	ticked *bt.Tree
}

// New starts nothing yet.
func New(config Config) *Host { return &Host{Config: config} }

// Register returns a registry with the plugins' nodes too. They take the place of any of the same name.
func (h *Host) Register(base *bt.Registry) *bt.Registry {
	registry := base.Clone()
	for _, library := range h.Catalog.libraries {
		for _, spec := range library.nodes {
			if _, taken := base.Model(spec.ID); taken {
				h.Env.Node.Log.Info(fmt.Sprintf("%s of the plugin %s takes the place of the navigator's own", spec.ID, library.name))
			}
			bt.Register(registry, spec, func() *node { return &node{host: h} })
		}
	}
	for name, value := range h.Catalog.enums {
		registry.RegisterEnum(name, value)
	}
	return registry
}

// Loaded makes a new tree's plugin nodes, so that their subscriptions are there before its first
// tick, and destroys those of the trees that are no longer kept.
func (h *Host) Loaded(tree *bt.Tree, kept []*bt.Tree) {
	if s := h.session; s != nil {
		for _, old := range slices.Collect(maps.Keys(s.mirrors)) {
			if !slices.Contains(kept, old) {
				s.drop(old)
			}
		}
		s.pump(0)
	}
	if len(nodesOf(tree)) > 0 {
		h.renew()
		h.session.mirror(tree)
		h.session.pump(0)
	}
}

// renew starts a process if there is none, or if a plugin spoilt it before the running goal began.
func (h *Host) renew() {
	if s := h.session; s != nil {
		if !s.spoilt || s.spoiltIn == h.Goal() || s.ended == nil && s.inUse() {
			return
		}
		h.retire()
	}
	h.session = startSession(h)
}

func (h *Host) retire() {
	h.ending = append(slices.DeleteFunc(h.ending, (*session).over), h.session)
	h.session.close()
	h.session = nil
}

// Drain hears of a crash, or of a goal that a plugin's own thread sends. Once a goal that met a
// fault has ended, it prepares a fresh process for the next.
func (h *Host) Drain() {
	s := h.session
	if s == nil {
		return
	}
	s.awaits = 0
	if s.pump(0); s.spoiltIn != 0 && h.Goal() == 0 {
		kept := s.mirrors[h.ticked] != nil
		if h.renew(); kept {
			h.session.mirror(h.ticked)
		}
		h.session.pump(0)
	}
}

// Close lets the plugins' halts and destructors run, for a short while, and ends the process.
func (h *Host) Close() {
	if h.session != nil {
		h.retire()
	}
}

// Closing reports whether a process that is no longer wanted is still there.
func (h *Host) Closing() bool {
	return slices.ContainsFunc(h.ending, func(s *session) bool { return !s.over() })
}
