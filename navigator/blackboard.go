package navigator

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"btnav/bt"
	"btnav/internal/suggest"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

const (
	// keyParameterPrefix starts the name of a parameter that is a user's blackboard key.
	keyParameterPrefix = "blackboard."
	mostValueBytes     = 64 << 10
)

// userKeys is the main blackboard as the world outside the tree has it: keys that parameters
// give, that a dispatcher reads and sets, and that outlive the process.
type userKeys struct {
	nav        *Navigator
	persistent persistentKeys
	// waiting has what a dispatcher set that no running tree has taken.
	waiting map[string]keyValue
	// latest is the tree that runs, or ran last.
	latest *bt.Tree
}

func (u *userKeys) init(nav *Navigator, store KeyStore) {
	u.nav, u.waiting = nav, map[string]keyValue{}
	u.persistent.init(nav, store)
	nav.Observe(u.observe)
}

func (u *userKeys) configure() {
	u.persistent.configure()
	node, group := u.nav.node, &u.nav.endpoints
	group.Add(ros.Serve(node, msgs.GetParametersSrv, "~/get_blackboard", u.get))
	group.Add(ros.Serve(node, msgs.SetParametersAtomicallySrv, "~/set_blackboard", u.set))
	group.Add(ros.Serve(node, msgs.ListParametersSrv, "~/list_blackboard", u.list))
}

// activate goes on only with the persistent keys, since a mission without them would start afresh.
func (u *userKeys) activate(done func(error)) {
	for _, key := range u.declared() {
		if slices.Contains(u.nav.params.globalKeys(), key) {
			done(fmt.Errorf("{%s} is the navigator's own key, so neither %s%s nor %s may name it", key, keyParameterPrefix, key, persistentKeysParameter))
			return
		}
		if value, _ := u.nav.store.Lookup(keyParameterPrefix + key); value.File != "" && value.Err() != nil {
			done(fmt.Errorf("%s: parameter %s%s %w", value.Where(), keyParameterPrefix, key, value.Err()))
			return
		}
	}
	u.persistent.load(func(err error) {
		if err != nil {
			done(err)
		} else {
			u.nav.activate(done)
		}
	})
}

func (u *userKeys) deactivate(done func(error)) {
	u.nav.deactivate(func(err error) { u.persistent.whenSaved(func(error) { done(err) }) }) // a failed write is in the log
}

func (u *userKeys) observe(event Event) {
	switch event.Kind {
	case TreeLoaded:
		u.fill(event.Action, event.Tree)
	case GoalStarted:
		u.persistent.noteChanges()
		u.latest = event.Tree
		entries := u.fill(event.Goal.Action, event.Tree)
		u.persistent.watch(entries)
		maps.DeleteFunc(u.waiting, func(key string, _ keyValue) bool { return entries[key] != nil })
	case Ticked, GoalEnded:
		u.persistent.noteChanges()
	case CleanedUp:
		u.latest = nil
		u.persistent.watch(nil)
		clear(u.waiting)
	}
}

// declared are the keys that the parameters name. Every subtree sees them.
func (u *userKeys) declared() []string {
	keys := slices.Clone(u.persistent.keys)
	for _, name := range u.nav.store.Undeclared() {
		if key, ok := strings.CutPrefix(name, keyParameterPrefix); ok {
			keys = append(keys, key)
		}
	}
	return keys
}

// startingValue is what a key holds when the next goal starts, unless that is up to the trees.
func (u *userKeys) startingValue(key string) keyValue {
	if value, ok := u.waiting[key]; ok {
		return value
	}
	if value, ok := u.persistent.values[key]; ok && u.persistent.has(key) {
		return value
	}
	value, _ := u.nav.store.Lookup(keyParameterPrefix + key)
	return keyValue(value.ParameterValue)
}

// fill gives a tree the starting values, and returns the entries that it has for them.
func (u *userKeys) fill(action string, tree *bt.Tree) map[string]*bt.Entry {
	entries := map[string]*bt.Entry{}
	for _, key := range slices.AppendSeq(u.declared(), maps.Keys(u.waiting)) {
		if entry := u.writable(action, tree, key); entry != nil && entries[key] == nil {
			entries[key] = entry
			if err := u.startingValue(key).writeTo(entry); err != nil {
				entry.Unset()
				u.nav.node.Log.Error(fmt.Sprintf("%v, so it has no value in %s", err, tree.Root().File()))
			}
		}
	}
	return entries
}

// writable is nil for a key that the tree does not use, or that the navigator writes.
func (u *userKeys) writable(action string, tree *bt.Tree, key string) *bt.Entry {
	entry, used := tree.Blackboard().Lookup(key)
	if !used || slices.Contains(u.nav.params.globalKeys(), key) || slices.Contains(u.nav.writtenKeys(action), key) {
		return nil
	}
	return entry
}

// trees are those that are loaded, the latest first.
func (u *userKeys) trees() (trees []*bt.Tree) {
	if u.latest != nil {
		trees = append(trees, u.latest)
	}
	for _, m := range u.nav.kinds {
		for _, tree := range m.trees {
			trees = append(trees, tree.Tree)
		}
	}
	return trees
}

func (u *userKeys) names() []string {
	names := u.declared()
	for _, tree := range u.trees() {
		for _, entry := range tree.Blackboard().Entries() {
			names = append(names, entry.Key())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (u *userKeys) list(request *msgs.ListParametersRequest, reply func(*msgs.ListParametersResponse)) {
	reply(&msgs.ListParametersResponse{Result: params.List(u.names(), request)})
}

func (u *userKeys) get(request *msgs.GetParametersRequest, reply func(*msgs.GetParametersResponse)) {
	var response msgs.GetParametersResponse
	trees := u.trees()
	for _, key := range request.Names {
		value := u.startingValue(key)
		for _, tree := range trees {
			if entry, used := tree.Blackboard().Lookup(key); used {
				value = shownValue(entry)
				break
			}
		}
		response.Values = append(response.Values, msgs.ParameterValue(value))
	}
	reply(&response)
}

// set answers for a persistent key once that is on the disk.
func (u *userKeys) set(request *msgs.SetParametersAtomicallyRequest, reply func(*msgs.SetParametersAtomicallyResponse)) {
	answer := func(err error) {
		result := msgs.SetParametersResult{Successful: err == nil}
		if err != nil {
			result.Reason = err.Error()
		}
		reply(&msgs.SetParametersAtomicallyResponse{Result: result})
	}
	if err := u.writeAll(request.Parameters); err != nil {
		answer(err)
		return
	}
	persists := false
	for _, change := range request.Parameters {
		key, value := change.Name, keyValue(change.Value).compact()
		switch r := u.nav.running; {
		case u.persistent.has(key):
			persists = true
			u.persistent.keep(key, value)
		case r == nil || u.writable(r.goal.Action, r.tree.Tree, key) == nil:
			u.waiting[key] = value
		}
	}
	if u.nav.loop.wake(); !persists {
		answer(nil)
		return
	}
	u.persistent.whenSaved(func(err error) {
		if err != nil {
			err = fmt.Errorf("the keys are set, but would not survive a restart: %w", err)
		}
		answer(err)
	})
}

// writeAll writes to every tree that is loaded, which is how it learns that the values fit. It
// changes all of the keys or none.
func (u *userKeys) writeAll(changes []msgs.Parameter) (err error) {
	if !u.nav.active {
		return errors.New("the navigator is not active")
	}
	for _, change := range changes {
		value, entries := keyValue(change.Value).compact(), u.entries(change.Name)
		switch {
		case len(value.StringValue) > mostValueBytes:
			return fmt.Errorf("the value for {%.100s} is longer than the limit of %d bytes", change.Name, mostValueBytes)
		case len(entries) > 0 || slices.Contains(u.declared(), change.Name):
		case slices.Contains(u.names(), change.Name):
			return fmt.Errorf("{%s} is the navigator's own key", change.Name)
		default:
			return fmt.Errorf("no tree that is loaded has a key {%.100s}%s", change.Name, suggest.Hint(change.Name, u.names()))
		}
		for _, entry := range entries {
			before, _ := entry.Value()
			if err := value.writeTo(entry); err != nil {
				return err
			}
			defer func() {
				if err != nil {
					_ = entry.SetValue(before) // it has held that
				}
			}()
		}
	}
	return nil
}

func (u *userKeys) entries(key string) (entries []*bt.Entry) {
	for _, m := range u.nav.kinds {
		for _, tree := range m.trees {
			if entry := u.writable(m.name, tree.Tree, key); entry != nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}
