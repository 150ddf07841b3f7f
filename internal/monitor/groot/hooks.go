package groot

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"btnav/bt"
	"btnav/navigator"
	"btnav/ros"
)

// clientSilence is how long hooks stay in force without a request, as in BehaviorTree.CPP.
const clientSilence = 5 * time.Second

// A hook's modes and positions.
const (
	breakpoint, replacement = 0, 1
	beforeTick, afterTick   = 0, 1
)

var (
	errHooksOff   = errors.New("breakpoints and forced results are off; the parameter " + hooksParameter + " turns them on")
	errNoSuchHook = errors.New("Node ID not found") //nolint:staticcheck // the protocol's own words
)

type place struct {
	UID      uint16 `json:"uid"`
	Position int    `json:"position"`
}

type hook struct {
	place
	Enabled bool   `json:"enabled"`
	Mode    int    `json:"mode"`
	Once    bool   `json:"once"`
	Desired string `json:"desired_status"`
	// Remove is what a request to unlock calls Once.
	Remove bool `json:"remove_when_done,omitempty"`

	unlocked bool
}

// decodeHooks reads one hook or an array of them, and returns the handler that applies each.
func decodeHooks(data []byte, apply func(hook) error) (handler, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("[")) {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	var requested []hook
	if err := json.Unmarshal(data, &requested); err != nil {
		return nil, err
	}
	return func() (payload, error) {
		for _, h := range requested {
			if err := apply(h); err != nil {
				return nil, err
			}
		}
		return nil, nil
	}, nil
}

// hooks are a tree's breakpoints and forced results. A tick never blocks: at a breakpoint the node
// reports RUNNING, and the navigator pauses the goal, which stops the robot.
type hooks struct {
	nav     *navigator.Navigator
	allowed bool
	notify  func(frames ...[]byte)
	tree    *bt.Tree
	table   map[place]*hook
	// held are the places where a node is waiting, or was when it was last ticked.
	held         map[place]bool
	stop, expiry *ros.Timer
	abandoned    bool
	notices      uint32
}

func newHooks(nav *navigator.Navigator, allowed bool, notify func(...[]byte)) *hooks {
	h := &hooks{nav: nav, allowed: allowed, notify: notify}
	// The pause comes between ticks: the rest of the one that met the breakpoint still runs.
	h.stop = nav.Env().Node.NewTimer(func() {
		if h.waiting() {
			nav.Break()
		}
	})
	h.expiry = nav.Env().Node.NewTimer(h.abandon)
	return h
}

// reset drops the hooks, whose UIDs mean nothing in another tree.
func (h *hooks) reset(tree *bt.Tree) {
	h.tree, h.table, h.held = tree, map[place]*hook{}, map[place]bool{}
}

func (h *hooks) heard() {
	if h.abandoned = false; h.allowed {
		h.expiry.After(clientSilence)
	}
}

// abandon leaves a robot at a breakpoint standing: a dropped connection must not set it moving.
func (h *hooks) abandon() {
	if h.waiting() {
		h.nav.Env().Node.Log.Warn("Groot2 fell silent at a breakpoint. The goal stays paused until Groot2 releases it, or ~/resume is called")
	}
	h.abandoned = true
}

func (h *hooks) insert(requested hook) error {
	_, err := bt.ParseStatus(requested.Desired)
	switch {
	case !h.allowed:
		return errHooksOff
	case err != nil:
		return fmt.Errorf("desired_status: %w", err)
	case requested.UID == 0 || int(requested.UID) > len(h.tree.Nodes()):
		return errNoSuchHook
	case requested.Mode != breakpoint && requested.Mode != replacement, requested.Position != beforeTick && requested.Position != afterTick:
		return errors.New("mode and position are each 0 or 1")
	}
	requested.Remove = false
	h.table[requested.place] = &requested
	h.nodeAt(requested.place).SetHook(h.ask)
	h.release()
	return nil
}

func (h *hooks) remove(requested hook) error {
	if h.table[requested.place] == nil {
		return errNoSuchHook
	}
	delete(h.table, requested.place)
	h.release()
	return nil
}

func (h *hooks) unlock(requested hook) error {
	found := h.table[requested.place]
	if found == nil {
		return errNoSuchHook
	}
	if found.Desired = bt.Skipped.String(); forcedResult(requested.Desired) != bt.Skipped {
		found.Desired = requested.Desired
	}
	// An unlock that comes too early must not let the robot drive through.
	found.Once, found.unlocked = found.Once || requested.Remove, h.held[requested.place]
	h.release()
	return nil
}

func (h *hooks) removeAll() {
	clear(h.table)
	h.release()
}

func (h *hooks) disableAll() {
	for _, each := range h.table {
		each.Enabled = false
	}
	h.release()
}

func (h *hooks) dump() payload {
	all := make([]hook, 0, len(h.table))
	for _, each := range h.table {
		all = append(all, *each)
	}
	return func() []byte {
		slices.SortFunc(all, func(a, b hook) int { return cmp.Or(a.Position-b.Position, int(a.UID)-int(b.UID)) })
		data, _ := json.Marshal(all) // plain fields cannot fail
		return data
	}
}

func (h *hooks) nodeAt(at place) *bt.Node { return h.tree.Nodes()[at.UID-1] }

func (k *hook) blocks() bool { return k != nil && k.Enabled && k.Mode == breakpoint && !k.unlocked }

// waiting reports whether a breakpoint is holding a node.
func (h *hooks) waiting() bool {
	for at := range h.held {
		if h.table[at].blocks() && h.nodeAt(at).Status() == bt.Running {
			return true
		}
	}
	return false
}

// release lets the goal go on if these hooks paused it and none holds it any more.
func (h *hooks) release() {
	for at := range h.held {
		if h.nodeAt(at).Status() == bt.Running && !h.waiting() {
			h.nav.Continue()
			return
		}
	}
}

// ask is the bt.Hook of every node that has had a hook.
func (h *hooks) ask(n *bt.Node, moment bt.Moment) bt.Status {
	if n.Tree() != h.tree {
		return bt.Skipped
	}
	at := place{UID: n.UID()}
	if moment.After {
		at.Position = afterTick
	}
	found, wasHeld := h.table[at], h.held[at] && n.Status() == bt.Running
	delete(h.held, at)
	delete(h.held, place{at.UID, afterTick}) // left over if the node was halted there
	if found == nil || !found.Enabled || h.abandoned || found.Mode == breakpoint && moment.Repeat {
		return bt.Skipped
	}
	// Resuming may start the node's branch again for a fresh plan, so an unlock outlives a reset.
	cutsShort := n.Status() == bt.Running && forcedResult(found.Desired) != bt.Skipped
	if !wasHeld && !found.unlocked && (!moment.Repeat || cutsShort) {
		h.announce(n)
	}
	if found.blocks() {
		h.held[at] = true
		h.stop.After(0)
		return bt.Running
	}
	if found.unlocked = false; found.Once {
		delete(h.table, at)
	}
	return forcedResult(found.Desired)
}

func (h *hooks) announce(n *bt.Node) {
	h.notices++
	h.notify(binary.LittleEndian.AppendUint32([]byte{protocolVersion, hookReached}, h.notices), []byte(strconv.Itoa(int(n.UID()))))
}

// forcedResult is Skipped for a status that lets the node go its own way.
func forcedResult(desired string) bt.Status {
	if status, _ := bt.ParseStatus(desired); status.Done() {
		return status
	}
	return bt.Skipped
}
