package chaos

import (
	"bytes"
	"io"
	"strings"
	"testing"

	"btnav/msgs"
	"btnav/ros"
)

// liar is the navigator's transport, made to turn it into one that breaks a rule.
type liar struct {
	ros.Simulated
	// out may change a message that leaves, or drop it by returning nil.
	out func(endpoint string, data []byte) []byte
	// answer, if it returns anything, is the reply to a request in place of the server's.
	answer func(endpoint string) []byte
	forged []func()
}

type lyingCaller struct {
	ros.Caller
	liar    *liar
	name    string
	receive func(int64, []byte)
}

func (l *liar) NewCaller(service ros.Endpoint, receive func(int64, []byte)) (ros.Caller, error) {
	caller, err := l.Simulated.NewCaller(service, receive)
	return lyingCaller{caller, l, service.Name, receive}, err
}

func (c lyingCaller) Call(request []byte) (int64, error) {
	if request = c.liar.out(c.name, request); request == nil {
		return -1, nil
	}
	call, err := c.Caller.Call(request)
	if reply := c.liar.answer(c.name); reply != nil {
		c.liar.forged = append(c.liar.forged, func() { c.receive(call, reply) })
		c.liar.Wake()
	}
	return call, err
}

func (l *liar) Dispatch() {
	forged := l.forged
	l.forged = nil
	for _, deliver := range forged {
		deliver()
	}
	l.Simulated.Dispatch()
}

func (l *liar) NewResponder(service ros.Endpoint, receive func([]byte, func([]byte) error)) (io.Closer, error) {
	return l.Simulated.NewResponder(service, func(request []byte, reply func([]byte) error) {
		receive(request, func(data []byte) error {
			if data = l.out(service.Name, data); data == nil {
				return nil
			}
			return reply(data)
		})
	})
}

func altering(endpoint string, change func(data []byte) []byte) func() *liar {
	return func() *liar {
		return &liar{answer: func(string) []byte { return nil }, out: func(name string, data []byte) []byte {
			if strings.HasSuffix(name, endpoint) {
				return change(data)
			}
			return data
		}}
	}
}

func forging(endpoint string, reply []byte) func() *liar {
	return func() *liar {
		return &liar{out: func(_ string, data []byte) []byte { return data }, answer: func(name string) []byte {
			if strings.HasSuffix(name, endpoint) {
				return reply
			}
			return nil
		}}
	}
}

func drop([]byte) []byte { return nil }

// reusingFirstPath sends the controller the first path for ever, under each goal's own id.
func reusingFirstPath() *liar {
	var first []byte
	return altering("follow_path/_action/send_goal", func(data []byte) []byte {
		if first == nil {
			first = bytes.Clone(data)
		}
		return append(bytes.Clone(data[:20]), first[20:]...)
	})()
}

func TestTheCheckerCatchesEachRuleBroken(t *testing.T) {
	const distro = msgs.Jazzy
	noSuchGoal := msgs.CancelGoalSrv.Response.Marshal(distro, &msgs.CancelGoalResponse{ReturnCode: msgs.CancelErrorUnknownGoalID})
	// A result is the encapsulation, the status and the action's own fields, which may all be zero.
	succeeded := append([]byte{0, 1, 0, 0, byte(ros.GoalSucceeded)}, make([]byte, 32)...)
	planOnce := []tree{{path: "testdata/plan_once.xml", distro: distro}}
	for _, c := range []struct {
		name  string
		rule  int
		trees []tree
		liar  func() *liar
		muted bool
		// displaced runs in the workshop.
		displaced bool
		settings  []string
	}{
		{name: "never cancels", rule: 1, trees: planOnce, liar: altering("follow_path/_action/cancel_goal", drop)},
		{name: "does not wait for a cancelled motion", rule: 2, trees: []tree{{distro: distro}}, liar: forging("cancel_goal", noSuchGoal)},
		{name: "succeeds without arriving", rule: 3, trees: planOnce, liar: forging("follow_path/_action/get_result", succeeded)},
		{name: "withholds results", rule: 3, trees: planOnce, liar: altering("navigate_to_pose/_action/get_result", drop)},
		{name: "keeps an old path", rule: 4, trees: planOnce, liar: reusingFirstPath},
		{name: "waits for ever", rule: 5, trees: []tree{{path: "testdata/hang.xml", distro: distro}}},
		{name: "gives no reason", rule: 6, trees: planOnce, muted: true},
		{name: "hears no scans", rule: 7, displaced: true, settings: []string{"check_localization:=false"}},
		{name: "goes too far while lost", rule: 8, displaced: true, settings: []string{"survival_radius:=9.0"},
			trees: []tree{{path: "testdata/wander.xml", distro: distro, roams: true}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := setup{room: smallRoom(t), muted: c.muted}
			if c.displaced {
				s = workshop(t)
			}
			if s.settings = c.settings; c.trees != nil {
				s.trees = c.trees
			}
			if c.liar != nil {
				s.tamper = func(bus ros.Transport) ros.Transport {
					l := c.liar()
					l.Simulated = bus.(ros.Simulated)
					return l
				}
			}
			for seed := uint64(1); seed <= 100; seed++ {
				if w := run(seed, s); w.check.broken != nil && w.check.broken.rule == c.rule {
					t.Logf("seed %d: %s", seed, w.check.broken.text)
					return
				}
			}
			t.Fatalf("rule %d was never seen broken", c.rule)
		})
	}
}
