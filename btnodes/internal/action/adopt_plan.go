package action

import (
	"errors"
	"slices"
	"time"

	"btnav/bt"
	"btnav/btnodes/internal/part"
	"btnav/btnodes/kit"
	"btnav/internal/paths"
	"btnav/msgs"
)

const (
	// sameEnd is the gap, in metres, within which two paths end alike; offPath is that at which the
	// robot has left one.
	sameEnd, offPath = 0.1, 0.75
	// leastGain is the metres that a shorter route must save, however short the path.
	leastGain = 0.5
	// A route that was given up again makes the next one wait this many times as long, and so
	// does a route that is longer: the planner may know of a cost that no check sees.
	warier = 4
	// finalPeriod is Nav2's time between two paths, which is kept to at the goal. Each one makes the
	// controller forget that it has only to turn, and with none it may stay just outside the tolerance.
	finalPeriod = time.Second
)

func init() {
	add("AdoptPlan", "Makes a fresh plan the path to follow, unless the plan failed its check, or takes another route than a path "+
		"that is still valid and is not clearly and lastingly better.", func() *adoptPlan { return &adoptPlan{} })
}

type adoptPlan struct {
	kit.Base
	Plan         bt.In[*msgs.Path]  `port:"plan" required:"true" help:"The fresh plan"`
	PlanCheck    bt.In[string]      `port:"plan_check" default:"absent" help:"Its verdict: passed, failed or absent"`
	Planner      bt.In[string]      `port:"planner_id" help:"Its planner; another planner's path is always replaced"`
	Path         bt.Out[*msgs.Path] `port:"path" required:"true" help:"The path to follow"`
	PathCheck    bt.Out[string]     `port:"path_check" required:"true" help:"Its verdict, or none while there is no path"`
	RequireValid bt.In[bool]        `port:"require_valid" default:"false" help:"Whether a plan that failed its check is a failure"`
	Disagreement bt.In[float64]     `port:"rejected_seconds" default:"0.5" help:"Otherwise, how long plans must be rejected before they are followed anyway"`
	SameRoute    bt.In[float64]     `port:"same_route" default:"1.0" help:"Metres that a plan may stray from the path on the same route"`
	Gain         bt.In[float64]     `port:"shorter_by" default:"0.1" help:"The share of the way that another route must save"`
	Lasting      bt.In[float64]     `port:"lasting_seconds" default:"1.0" help:"And for how long; four times that after each route that did not stay free"`

	entry     *bt.Entry
	planner   string
	adoptedAt time.Duration
	// rejected and warned outlive goals: they are about the robot's servers.
	rejected, rival span
	warned          bool
	// switched says that the path is a route that was preferred to a valid one.
	switched bool
	regrets  int
}

// span is a time for which something has held.
type span struct {
	open  bool
	since time.Duration
}

func (s *span) length(now time.Duration) time.Duration {
	if !s.open {
		*s = span{open: true, since: now}
	}
	return now - s.since
}

func (a *adoptPlan) Init(n *bt.Node) error {
	if a.entry = n.Port("path").Entry; a.entry == nil {
		return errors.New("port path needs a key, as in {path}")
	}
	return nil
}

func (a *adoptPlan) Tick(n *bt.Node) bt.Status {
	var r kit.Reader
	plan, verdict := kit.Path(&r, &a.Plan).Poses, a.PlanCheck.Or(part.Absent)
	if r.Err != nil {
		return a.Fail(n, r.Err)
	}
	state, _ := a.PathCheck.Get()
	path, _ := a.Path.Get()
	valid := state == part.Passed && len(paths.Poses(path)) > 0 && a.Env.Serves(a.entry.Origin()) && a.planner == a.Planner.Or("")
	a.rejected.open = a.rejected.open && verdict == part.Failed
	switch {
	case verdict == part.Failed && a.RequireValid.Or(false):
		return a.Fail(n, errors.New("the plan did not pass is_path_valid, and require_valid_path is set"))
	case verdict == part.Failed && (valid || !a.checkDisagrees(n)):
		return bt.Success
	case verdict == part.Passed && valid && a.keeps(n, plan, path.Poses):
		return bt.Success
	case !valid && a.switched && paths.Deviation(plan, paths.Poses(path)) > a.SameRoute.Or(0):
		a.switched, a.regrets = false, a.regrets+1
	}
	a.planner, a.adoptedAt, a.rival = a.Planner.Or(""), n.Now(), span{}
	a.Path.Set(timeless(a.Plan.Or(nil)))
	a.PathCheck.Set(verdict)
	return bt.Success
}

// timeless takes the stamps off a path's poses. Humble's goal checker looks for the path's end where
// the localizer put it at its stamp, so on a path that is kept it would miss what the controller steers to.
func timeless(path *msgs.Path) *msgs.Path {
	poses := slices.Clone(path.Poses)
	for i := range poses {
		poses[i].Header.Stamp = 0
	}
	return &msgs.Path{Header: path.Header, Poses: poses}
}

// checkDisagrees tells whether the check rejects every plan, or only one that an obstacle has just
// blocked.
func (a *adoptPlan) checkDisagrees(n *bt.Node) bool {
	if a.rejected.length(n.Now()) < kit.Seconds(a.Disagreement.Or(0)) {
		return false
	}
	if !a.warned {
		a.warned = true
		a.Env.Node.Log.Warn("is_path_valid keeps rejecting fresh plans, so they are followed unchecked until one passes. " +
			"The planner may be assuming a smaller footprint; set require_valid_path to fail instead")
	}
	return true
}

func (a *adoptPlan) keeps(n *bt.Node, plan, path []msgs.PoseStamped) bool {
	start, end := &plan[0], &plan[len(plan)-1]
	at := paths.NearestTo(path, start.Pose.Position)
	if paths.Gap(end, &path[len(path)-1]) > sameEnd || paths.Gap(start, &path[at]) > offPath {
		return false
	}
	length := paths.Length(plan)
	if length <= a.Env.Servers.Arrival.XY+sameEnd && n.Now()-a.adoptedAt < finalPeriod {
		a.PathCheck.Set(part.Passed)
		return true
	}
	if paths.Deviation(plan, path) <= a.SameRoute.Or(0) {
		return false
	}
	left, wait := paths.Length(path[at:]), kit.Seconds(a.Lasting.Or(0))
	for range min(a.regrets, warier) {
		wait *= warier
	}
	switch clearly := max(leastGain, a.Gain.Or(0)*left); {
	case length > left+clearly:
		wait *= warier
	case length > left-clearly:
		a.rival = span{}
		return true
	}
	if a.rival.length(n.Now()) < wait {
		return true
	}
	a.switched = true
	return false
}

func (a *adoptPlan) Restart(*bt.Node) { a.rival, a.switched, a.regrets = span{}, false, 0 }
