package navigator

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"btnav/bt"
	"btnav/ros"
	"btnav/ros/params"
)

const (
	persistentKeysParameter = "persistent_keys"
	keyFileParameter        = "persistent_keys_file"
	// savePause spares the disk a key that changes at every tick, and retryPause one that fails.
	savePause, retryPause = 200 * time.Millisecond, 5 * time.Second
	// saveWithin is how long a dispatcher or a shutdown waits for the disk.
	saveWithin = 2 * time.Second
)

// persistentKeys keeps the marked keys in a KeyStore.
type persistentKeys struct {
	nav    *Navigator
	marked *params.Param[[]string]
	path   *params.Param[string]
	given  KeyStore // nil means the file
	store  KeyStore

	keys []string
	// values also has those of the store that are no longer marked, so that they are not lost.
	values  map[string]keyValue
	watched []watchedKey

	unsaved, saving, failing bool
	pause                    *ros.Timer
	// waiters hear of the next write, and hearers of the one under way.
	waiters, hearers []func(error)
}

type watchedKey struct {
	*bt.Entry
	version uint64
}

func (p *persistentKeys) init(nav *Navigator, store KeyStore) {
	p.nav, p.given, p.pause = nav, store, nav.node.NewTimer(p.save)
	p.marked = params.Declare(nav.store, persistentKeysParameter, []string{}, "Blackboard keys that survive a restart; read at configure")
	p.path = params.Declare(nav.store, keyFileParameter, "", "Where they are kept; empty: under the ROS home folder")
}

// configure leaves out "", since ROS parameter files cannot hold an empty list.
func (p *persistentKeys) configure() {
	p.keys, p.values = slices.DeleteFunc(slices.Clone(p.marked.Get()), func(key string) bool { return key == "" }), nil
}

func (p *persistentKeys) has(key string) bool { return slices.Contains(p.keys, key) }

// load reads the store once for each configuration.
func (p *persistentKeys) load(done func(error)) {
	if len(p.keys) == 0 || p.values != nil {
		done(nil)
		return
	}
	store := p.given
	if store == nil {
		store = p.file()
	}
	var values map[string]keyValue
	var err error
	p.nav.node.Background(func() { values, err = readKeys(store) }, func() {
		if err != nil {
			done(fmt.Errorf("cannot read the persistent keys: %w", err))
			return
		}
		p.store, p.values = store, values
		p.nav.node.Log.Info(fmt.Sprintf("The persistent keys are kept in %s, which has %v", store, slices.Sorted(maps.Keys(values))))
		done(nil)
	})
}

func readKeys(store KeyStore) (values map[string]keyValue, err error) {
	data, saved, err := store.Load()
	if err != nil || !saved {
		return map[string]keyValue{}, err
	}
	if err = json.Unmarshal(data, &values); err != nil || values == nil {
		return nil, fmt.Errorf("%s is damaged (%w), and has been left as it is; mend it, or remove it to start afresh", store, cmp.Or(err, errors.New("it holds no object")))
	}
	return values, nil
}

// watch follows the entries of the tree that is about to run.
func (p *persistentKeys) watch(entries map[string]*bt.Entry) {
	p.watched = p.watched[:0]
	for _, key := range p.keys {
		if entry := entries[key]; entry != nil {
			p.watched = append(p.watched, watchedKey{entry, entry.Version()})
		}
	}
}

func (p *persistentKeys) noteChanges() {
	for i := range p.watched {
		if w := &p.watched[i]; w.Version() != w.version {
			w.version = w.Version()
			if value, err := exactValue(w.Entry); err != nil {
				p.report(fmt.Errorf("{%s}: %w", w.Key(), err))
			} else {
				p.keep(w.Key(), value)
			}
		}
	}
}

// keep writes after the event at hand, so that keys which change together are saved together.
func (p *persistentKeys) keep(key string, value keyValue) {
	if reflect.DeepEqual(value, p.values[key]) {
		return
	}
	if p.values[key] = value; reflect.DeepEqual(value, keyValue{}) {
		delete(p.values, key)
	}
	if p.unsaved = true; !p.pause.Armed() {
		p.pause.After(0)
	}
}

func (p *persistentKeys) save() {
	if !p.unsaved || p.saving {
		return
	}
	p.unsaved, p.saving, p.hearers, p.waiters = false, true, p.waiters, nil
	store, values := p.store, maps.Clone(p.values)
	var err error
	p.nav.node.Background(func() {
		var data []byte
		if data, err = json.MarshalIndent(values, "", "  "); err == nil {
			err = store.Save(append(data, '\n'))
		}
	}, func() { p.saved(err) })
}

func (p *persistentKeys) saved(err error) {
	hearers := p.hearers
	p.saving, p.hearers, p.unsaved = false, nil, p.unsaved || err != nil
	switch p.report(err); {
	case len(p.waiters) > 0:
		p.save()
	case err != nil:
		p.pause.After(retryPause)
	default:
		p.pause.After(savePause)
	}
	for _, hear := range hearers {
		hear(err)
	}
}

func (p *persistentKeys) report(err error) {
	if err != nil && !p.failing {
		p.nav.node.Log.Error(fmt.Sprintf("Cannot save the persistent keys: %v", err))
	}
	p.failing = err != nil
}

// whenSaved calls done once the store has the present values, or has failed to take them.
func (p *persistentKeys) whenSaved(done func(error)) {
	if p.noteChanges(); !p.unsaved && !p.saving {
		done(nil)
		return
	}
	var limit *ros.Timer
	hear := func(err error) {
		if limit != nil {
			limit.Stop()
			limit = nil
			done(err)
		}
	}
	limit = p.nav.node.NewTimer(func() { hear(fmt.Errorf("%s has not been written within %v", p.store, saveWithin)) })
	if limit.After(saveWithin); p.unsaved {
		p.waiters = append(p.waiters, hear)
		p.save()
	} else {
		p.hearers = append(p.hearers, hear)
	}
}
