package plugins

import (
	"errors"
	"fmt"
	"iter"
	"strings"
	"time"

	"btnav/bt"
	"btnav/msgs"
	"btnav/ros"
)

// StandIn is a host in Go and in virtual time. It speaks the real one's messages, and its plugins
// are functions that may block, throw, crash and send goals.
type StandIn struct {
	// Libraries are by name. One that is nil crashes the host.
	Libraries map[string][]Plugin
	// Node sends the plugins' goals, and times their sleep.
	Node *ros.Node
	// Hosts are those that were started to run nodes, and Described counts the others.
	Hosts     []*StandInHost
	Described int
}

// Plugin is a node of a StandIn's library.
type Plugin struct {
	ID     string
	Kind   bt.Kind
	Ports  []bt.PortModel
	Create func(*Instance)
	Tick   func(*Instance) bt.Status
	Halt   func(*Instance)
}

// Crash, as a panic's value, ends the host. Any other is an exception.
type Crash struct{}

// StandInHost is one process.
type StandInHost struct {
	*StandIn
	Arguments  []string
	Parameters map[string]msgs.ParameterValue
	Trees      map[int64]*standInTree
	Ended      error
	// Values counts those that it was sent.
	Values int

	plugins   map[string]Plugin
	outbox    [][]byte
	ready     func()
	forThread func(id string)
}

type standInTree struct {
	id      int64
	keys    []string // the stand-in knows no subtrees
	values  map[string]any
	changed map[string]bool
	nodes   map[int64]*Instance
}

// Instance is a plugin's node.
type Instance struct {
	Plugin
	Name   string
	Status bt.Status
	// Goal is the verdict on the last goal that it sent.
	Goal     ros.GoalStatus
	Children []bt.Status

	host   *StandInHost
	tree   *standInTree
	uid    int64
	ports  map[string]string
	leave  func(struct{}) bool
	resume func() (struct{}, bool)
	answer reader
}

// Launch is a Launcher.
func (s *StandIn) Launch(quiet bool) (Conn, error) {
	h := &StandInHost{StandIn: s, plugins: map[string]Plugin{}, Trees: map[int64]*standInTree{}}
	if quiet {
		s.Described++
	} else {
		s.Hosts = append(s.Hosts, h)
	}
	return h, nil
}

func (h *StandInHost) Notify(ready func()) { h.ready = ready }
func (h *StandInHost) HangUp()             { h.End(errors.New("hung up")) }
func (h *StandInHost) Close()              { h.End(errors.New("killed")) }

// End is the end of the process.
func (h *StandInHost) End(how error) {
	if h.Ended == nil {
		h.Ended = how
		h.wake()
	}
}

func (h *StandInHost) wake() {
	if ready := h.ready; ready != nil {
		h.ready = nil
		ready()
	}
}

func (h *StandInHost) Receive(time.Duration) (message []byte, err error) {
	if len(h.outbox) == 0 {
		return nil, h.Ended
	}
	message, h.outbox = h.outbox[0], h.outbox[1:]
	return message, nil
}

func (h *StandInHost) post(w *writer) {
	if h.Ended == nil {
		h.outbox = append(h.outbox, w.bytes)
		h.wake()
	}
}

func begin(kind replyKind) *writer { return new(writer).number(int64(kind)) }

func (h *StandInHost) SendToThread(id []byte) error {
	h.forThread(string(id))
	return nil
}

func (h *StandInHost) Send(message []byte) error {
	r := &reader{bytes: []byte(string(message))}
	kind, treeID, uid := request(r.number()), r.number(), r.number()
	tree := h.Trees[treeID]
	r.each(func(r *reader) {
		key, c, content := tree.keys[r.number()], codecNamed(r.text()), reader{bytes: r.blob()}
		if tree.values[key], h.Values = nil, h.Values+1; c != nil {
			tree.values[key] = c.read(&content, h.Node.Distro)
		}
	})
	switch kind {
	case loadRequest:
		h.load(r.text())
		return nil
	case startRequest:
		h.start(r)
	case mirrorRequest:
		tree = &standInTree{id: treeID, values: map[string]any{}, changed: map[string]bool{}, nodes: map[int64]*Instance{}}
		for r.blob(); r.more(); {
			r.number()
			tree.keys = append(tree.keys, r.text())
		}
		h.Trees[treeID] = tree
	case dropRequest:
		delete(h.Trees, treeID)
	case createRequest:
		tree.nodes[uid] = &Instance{host: h, tree: tree, uid: uid, ports: map[string]string{}}
		fallthrough
	default:
		tree.nodes[uid].serve(kind, r)
		return nil
	}
	h.post(begin(doneReply).number(0).text("").text("").text(""))
	return nil
}

func (h *StandInHost) load(file string) {
	plugins, found := h.Libraries[strings.TrimSuffix(strings.TrimPrefix(file, "lib"), ".so")]
	if !found {
		h.post(begin(threwReply).number(0).text(file + ": cannot open shared object file: No such file or directory").text("").text(""))
		return
	} else if plugins == nil {
		h.End(errors.New("crashed (signal: aborted)"))
	}
	w := begin(doneReply).number(0)
	describe := func(p Plugin) {
		w.text(p.ID).text(p.Kind.String()).nested(func() {
			for _, port := range p.Ports {
				w.text(port.Name).number(int64(port.Direction)).text(port.Type).text(port.Default).text(port.Help)
			}
		})
	}
	w.nested(func() {
		w.nested(func() {
			for _, p := range plugins {
				h.plugins[p.ID] = p
				describe(p)
			}
		}).text("")
	})
	h.post(w.text("").text(""))
}

func (h *StandInHost) start(r *reader) {
	h.Arguments, h.Parameters = listOf(text).read(r, h.Node.Distro), map[string]msgs.ParameterValue{}
	r.text()
	for range 2 {
		for _, parameter := range listOf(message(msgs.ParameterMsg)).read(r, h.Node.Distro) {
			h.Parameters[parameter.Name] = parameter.Value
		}
	}
}

func (i *Instance) serve(kind request, r *reader) {
	if kind != resumeRequest {
		i.resume, _ = iter.Pull(func(leave func(struct{}) bool) {
			i.leave = leave
			i.run(kind, r)
		})
	}
	i.answer = *r
	i.resume()
}

func (i *Instance) run(kind request, r *reader) {
	defer func() {
		switch thrown := recover(); thrown {
		case nil:
			i.reply(doneReply, int64(i.Status), "")
		case Crash{}:
			i.host.End(errors.New("crashed (signal: segmentation fault)"))
		default:
			i.reply(threwReply, 0, fmt.Sprint(thrown))
		}
	}()
	switch kind {
	case createRequest:
		i.Plugin, i.Name, _, _ = i.host.plugins[r.text()], r.text(), r.text(), r.number()
		r.each(func(r *reader) {
			name := r.text()
			i.ports[name], _ = r.text(), r.text()
		})
		if i.Create != nil {
			i.Create(i)
		}
	case tickRequest:
		if r.number() != 0 {
			i.Status = bt.Idle
		}
		for i.Children = nil; r.more(); {
			i.Children = append(i.Children, bt.Status(r.number()))
		}
		i.Status = i.Tick(i)
	case haltRequest:
		if i.Status = bt.Idle; i.Halt != nil {
			i.Halt(i)
		}
	}
}

func (i *Instance) reply(kind replyKind, number int64, text string) {
	w := begin(kind).number(number).text(text)
	w.nested(func() {
		for index, key := range i.tree.keys {
			if value := i.tree.values[key]; i.tree.changed[key] {
				w.number(int64(index))
				if c := codecFor(value, i.host.Node.Distro); c != nil {
					w.text(c.name).nested(func() { c.write(w, i.host.Node.Distro, value) })
				} else {
					w.text("").text("")
				}
			}
		}
	})
	clear(i.tree.changed)
	i.host.post(w.nested(func() {
		for _, status := range i.Children {
			w.bytes = append(w.bytes, byte(status))
		}
	}))
}

func (i *Instance) ask(kind replyKind, number int64, text string) (int64, string) {
	i.reply(kind, number, text)
	i.leave(struct{}{})
	return i.answer.number(), i.answer.text()
}

// Get takes a port's name, or else a key.
func (i *Instance) Get(name string) any {
	if text, given := i.ports[name]; given && !strings.HasPrefix(text, "{") {
		return text
	}
	return i.tree.values[i.key(name)]
}

// Set is like Get.
func (i *Instance) Set(name string, value any) {
	i.tree.values[i.key(name)], i.tree.changed[i.key(name)] = value, true
}

func (i *Instance) key(name string) string {
	if text, given := i.ports[name]; given {
		return strings.Trim(text, "{}")
	}
	return name
}

// Sleep blocks the host.
func (i *Instance) Sleep(length time.Duration) {
	i.host.Node.NewTimer(func() {
		if i.host.Ended == nil {
			i.resume()
		}
	}).After(length)
	i.leave(struct{}{})
}

func (i *Instance) TickChild(child int) bt.Status {
	status, _ := i.ask(tickChildReply, int64(child), "")
	i.Children[child] = bt.Status(status)
	return i.Children[child]
}

// HaltChild asks only for a child that runs, as BehaviorTree.CPP does.
func (i *Instance) HaltChild(child int) {
	if i.Children[child] == bt.Running {
		i.ask(haltChildReply, int64(child), "")
	}
	i.Children[child] = bt.Idle
}

func describeGoal(typeName, server string) string {
	return string(new(writer).text(strings.ReplaceAll(typeName, "/", "::") + "_SendGoal").text("/" + server + "/_action/send_goal").bytes)
}

// SendGoal is async_send_goal. A deaf plugin never takes the server's answer.
func SendGoal[G, R, F any](i *Instance, kind msgs.Action[G, R, F], server string, goal G, deaf bool) {
	_, id := i.ask(goalReply, 0, describeGoal(kind.Name, server))
	if id == "" {
		panic("failed to send goal request")
	}
	i.send(kind.Name, server, id, func(e *msgs.Encoder) { kind.Goal.Encode(e, &goal) }, deaf)
}

// SendGoalFromThread is SendGoal on a thread of the plugin's own.
func SendGoalFromThread[G, R, F any](i *Instance, kind msgs.Action[G, R, F], server string, goal G) {
	i.Goal = ros.GoalUnknown
	i.host.forThread = func(id string) {
		if id != "" {
			i.send(kind.Name, server, id, func(e *msgs.Encoder) { kind.Goal.Encode(e, &goal) }, false)
		}
	}
	i.host.post(begin(threadGoalNotice).number(i.tree.id).number(i.uid).text(describeGoal(kind.Name, server)))
}

func (i *Instance) send(typeName, server, id string, writeGoal func(*msgs.Encoder), deaf bool) {
	i.Goal = ros.GoalUnknown
	i.call(typeName+"_SendGoal", server+"/_action/send_goal", id, writeGoal, func(accepted uint8) {
		if deaf {
			return
		}
		i.host.post(begin(goalAnswerNotice).number(int64(accepted)).text(id))
		i.call(typeName+"_GetResult", server+"/_action/get_result", id, func(*msgs.Encoder) {}, func(status uint8) { i.Goal = ros.GoalStatus(status) })
	})
}

// call hands on the first byte of the response.
func (i *Instance) call(typeName, name, id string, writeRest func(*msgs.Encoder), done func(uint8)) {
	client, err := ros.NewClient(i.host.Node, msgs.Service[string, uint8]{
		Name: typeName, Distros: msgs.AllDistros,
		Request: msgs.Type[string]{Encode: func(e *msgs.Encoder, id *string) {
			e.Raw([]byte(*id))
			writeRest(e)
		}},
		Response: msgs.Type[uint8]{Decode: func(d *msgs.Decoder, first *uint8) { *first = d.Uint8() }},
	}, name)
	if err == nil {
		_, err = client.Call(&id, func(first *uint8, _ error) { done(*first) })
	}
	if err != nil {
		panic(err)
	}
}
