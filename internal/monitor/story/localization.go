package story

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"btnav/internal/grid"
	"btnav/internal/monitor/record"
)

// loss is what is known of the present one, or else of the last.
type loss struct {
	since   time.Duration
	because string
	// wrong says that the scans contradicted the pose at some time, and offBy by how much.
	wrong bool
	offBy string
	// places is the fewest that were told to fit the scans, and found says that one was confirmed.
	places       int
	found        bool
	initialPoses int
}

// near states no position as fact unless the pose is trusted.
func (p *Player) near() string {
	switch state := &p.Localization; {
	case p.seenAt == nil:
		return ""
	case state.Trusted():
		return " near " + place(*p.seenAt)
	case state.Verdict == record.Unchallenged && !p.loss.wrong:
		return ", last localized near " + place(*p.seenAt)
	}
	// A pose may have been wrong for long before that showed.
	return ", last believed near " + place(*p.seenAt)
}

func (p *Player) localize(state *record.Localization) {
	before := p.Localization
	if p.Localization = *state; state.Lost && !before.Lost {
		p.loss = loss{since: p.At, because: cmp.Or(state.Cause, state.Text)}
	}
	if state.Lost && state.For > 0 {
		p.loss.since = p.At - state.For
		if !before.Lost { // the recording starts in the middle of it
			p.loss.initialPoses = state.InitialPoses
		}
	}
	p.loss.wrong = p.loss.wrong || state.Verdict == record.Contradicted
	switch {
	case state.Lost && !before.Lost:
		text := "Localization is lost: "
		if state.For >= time.Second {
			text = "Localization has been lost for " + seconds(state.For) + ": "
		}
		p.tell(p.At, "bad", 0, text+p.loss.because)
		p.chargeLoss()
	case state.Lost && state.Verdict != before.Verdict:
		p.tell(p.At, "warning", 0, "Localization is still lost: "+state.Cause)
	case !state.Lost && before.Lost:
		p.regain()
	case state.Verdict == record.InDoubt && before.Verdict != record.InDoubt:
		p.tell(p.At, "note", 0, "In doubt: "+state.Cause)
	}
	if state.HeldStill && !before.HeldStill {
		p.tell(p.At, "warning", 0, "The robot may not move, because "+state.Text)
	}
	p.chargeStandstill()
}

func (p *Player) giveInitialPose() {
	p.tell(p.At, "note", 0, "Giving the localizer that place as its initial pose")
	if goal := p.active(); goal != nil {
		goal.initialPoses++
	}
}

func (p *Player) regain() {
	text, turnedOut := "Localization is back after "+seconds(p.At-p.loss.since), ""
	if p.loss.wrong {
		turnedOut = "near " + place(p.Localization.Believed) + p.loss.offBy
		text += "; the robot turned out to be " + turnedOut
	}
	p.tell(p.At, "good", 0, text)
	p.Guess = nil
	for _, goal := range p.Goals {
		if goal.Result == nil && goal.lost {
			goal.regain(p.At, p.loss.since)
			goal.turnedOut = cmp.Or(turnedOut, goal.turnedOut)
		}
	}
}

// guess tells only of progress, since the count of places wavers from scan to scan.
func (p *Player) guess(next *record.Guess) {
	if !p.Localization.Lost {
		return
	}
	p.Guess = new(*next)
	switch count := len(next.Candidates); {
	case p.loss.found || count == 0:
	case next.Found:
		found := next.Candidates[0]
		if p.loss.found = true; p.Localization.Wrong() {
			p.loss.offBy = fmt.Sprintf(", %.1f m and %.0f° from the localizer's pose",
				distance(record.Point(found[:2]), record.Point(next.Believed[:2])), math.Abs(grid.Wrap(found[2]-next.Believed[2]))*180/math.Pi)
		}
		p.tell(p.At, "note", 0, "The scans fit one place, "+place(found))
	case count > 1 && (p.loss.places == 0 || count < p.loss.places):
		p.loss.places = count
		p.tell(p.At, "note", 0, fmt.Sprintf("The scans fit %d places", count))
	}
	if sent := p.Localization.InitialPoses; sent > p.loss.initialPoses {
		p.loss.initialPoses = sent
		p.giveInitialPose()
	}
}

// chargeLoss adds the present loss, if there is one, to the running goal.
func (p *Player) chargeLoss() {
	if goal := p.active(); goal != nil && p.Localization.Lost {
		goal.lose(p.At, p.loss.since, p.near(), p.loss.because)
		p.chargeStandstill()
	}
}

func (p *Player) chargeStandstill() {
	if goal := p.active(); goal != nil && p.Localization.HeldStill {
		goal.standstill = "because " + p.Localization.Text
	}
}
