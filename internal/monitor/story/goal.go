package story

import (
	"slices"
	"strings"
	"time"

	"btnav/bt"
	"btnav/internal/monitor/record"
)

const (
	mostGoals    = 8
	mostTroubles = 32
	mostAttempts = 16
	mostChanges  = 3
	// calmAfter is how long a goal must go well for its earlier troubles to be over. It is well
	// above the 10 s in which Nav2's controller finds that the robot is stuck.
	calmAfter = 30 * time.Second
)

// Goal is what happened to one goal.
type Goal struct {
	record.Goal
	From, To time.Duration
	// Result is nil while the goal runs.
	Result *record.Result
	// Culprit is the UID of the node whose failure aborted it, or 0.
	Culprit uint16

	endedNear string
	// replaced counts the goals that it followed in an unbroken line of replacements.
	replaced int

	troubles    []trouble
	forgotten   int // failures whose trouble was dropped
	disturbedAt time.Duration
	attempts    []attempt
	changes     []string // of plugins
	moreChanges int
	detours     int
	edit        string
	missing     time.Duration

	lost       bool
	losses     int
	lostFor    time.Duration // in the losses that have ended
	lostBefore time.Duration // the part of the first that came before the goal
	standstill string
	// turnedOut is where the robot was once a wrong pose had been put right.
	turnedOut    string
	initialPoses int
}

// trouble is a node failing, perhaps repeatedly, with one code; or, with no uid, a loss of localization.
type trouble struct {
	at, lastAt       time.Duration
	near, text, name string
	uid, code        uint16
	secondary        bool
	count            int
	// over says that the node has succeeded since, or that the goal went well for a long time.
	over bool
}

type attempt struct {
	id             string
	runs, failures int
}

func (g *Goal) note(next trouble) {
	g.disturbedAt = next.at
	for i := range g.troubles {
		if t := &g.troubles[i]; t.uid == next.uid && t.code == next.code && (!t.over || next.at-t.lastAt <= calmAfter) {
			t.count, t.lastAt, t.over = t.count+1, next.at, false
			return
		}
	}
	if len(g.troubles) == mostTroubles {
		// The first stays, and so does what may yet end the goal.
		drop := 1 + max(0, slices.IndexFunc(g.troubles[1:], func(t trouble) bool { return t.over || t.secondary }))
		if !g.troubles[drop].secondary {
			g.forgotten += g.troubles[drop].count
		}
		g.troubles = slices.Delete(g.troubles, drop, drop+1)
	}
	next.count, next.lastAt = 1, next.at
	g.troubles = append(g.troubles, next)
}

// finished notes a node's result.
func (g *Goal) finished(at time.Duration, uid uint16, succeeded bool) {
	for i := range g.troubles {
		if t := &g.troubles[i]; t.uid == uid && (succeeded || at-t.lastAt <= time.Second) {
			t.over = succeeded
		}
	}
}

// pass notes the passing of time, in which the goal goes well or does not.
func (g *Goal) pass(now time.Duration, well bool) {
	if !well {
		g.disturbedAt = now
	} else if now-g.disturbedAt >= calmAfter {
		for i := range g.troubles {
			g.troubles[i].over = true
		}
	}
}

func (g *Goal) lose(at, since time.Duration, near, why string) {
	if !g.lost {
		g.lost, g.losses, g.lostBefore = true, g.losses+1, max(g.lostBefore, g.From-since)
		g.note(trouble{at: at, near: near, text: "localization was lost: " + why})
	}
}

func (g *Goal) regain(at, since time.Duration) {
	g.lost, g.lostFor = false, g.lostFor+at-since
	for i := range g.troubles {
		if t := &g.troubles[i]; t.uid == 0 && !t.over {
			t.over, t.lastAt = true, at
		}
	}
}

func (g *Goal) attempt(id string) *attempt {
	i := slices.IndexFunc(g.attempts, func(a attempt) bool { return a.id == id })
	if i < 0 {
		if len(g.attempts) == mostAttempts {
			return &attempt{}
		}
		i, g.attempts = len(g.attempts), append(g.attempts, attempt{id: id})
	}
	return &g.attempts[i]
}

func (g *Goal) change(text string) {
	if len(g.changes) == mostChanges {
		g.moreChanges++
	} else {
		g.changes = append(g.changes, text)
	}
}

// blame keeps the culprit's last failure from counting as over, however long ago it was.
func (g *Goal) blame(culprit uint16) {
	g.Culprit = culprit
	for i, t := range slices.Backward(g.troubles) {
		if culprit != 0 && t.uid == culprit {
			g.troubles[i].over = false
			return
		}
	}
}

// culprit is the node that an error starts by naming or, of several, the one that failed last.
func (p *Player) culprit(text string) (uid uint16) {
	for i := range p.Nodes {
		rest, named := strings.CutPrefix(text, p.Tree.Nodes[i].Name+" ")
		if !named || !strings.HasPrefix(rest, "failed") && !strings.HasPrefix(rest, "(") {
			continue
		}
		if n := &p.Nodes[i]; uid == 0 || n.Last == bt.Failure && (p.Nodes[uid-1].Last != bt.Failure || n.LastAt >= p.Nodes[uid-1].LastAt) {
			uid = uint16(i + 1)
		}
	}
	return uid
}
