//go:build linux

package interop

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"btnav/internal/grid"
	"btnav/internal/scanmatch/rosinput"
	"btnav/msgs"
	"btnav/ros"
	"btnav/sim"
)

// patientStock keeps a busy machine from failing stock's calls, for which the file allows 20 ms.
const patientStock = "bt_navigator: {ros__parameters: {default_server_timeout: 2000, wait_for_service_timeout: 20000}}"

// server is a process of nav2_bringup's.
type server struct {
	name, pkg string
	remaps    []string
}

var (
	amcl              = server{name: "amcl", pkg: "nav2_amcl"}
	mapServer         = server{name: "map_server", pkg: "nav2_map_server"}
	navigationServers = []server{
		{"controller_server", "nav2_controller", []string{"-r", "cmd_vel:=cmd_vel_nav"}},
		{name: "smoother_server", pkg: "nav2_smoother"},
		{name: "planner_server", pkg: "nav2_planner"},
		{name: "behavior_server", pkg: "nav2_behaviors"},
		{name: "bt_navigator", pkg: "nav2_bt_navigator"},
		{"velocity_smoother", "nav2_velocity_smoother", []string{"-r", "cmd_vel:=cmd_vel_nav", "-r", "cmd_vel_smoothed:=cmd_vel"}},
	}
)

// setup is a robot and its site.
type setup struct {
	floor   string // the map's file
	start   grid.Pose
	overlay string // on the installed parameter file
	without string // a server
	mapping bool   // slam_toolbox takes the place of map_server and AMCL
}

// rig is real Nav2 on a simulated base, which runs in the test so that its true pose is at hand.
// It starts the servers one by one, so that each can be measured, restarted or left out.
type rig struct {
	*probe
	suite      *suite
	navigator  string
	parameters string
	body       *sim.Sim
	processes  map[string]*process
	// track is the true pose, ten times a second, since the trip began.
	track []grid.Pose
	// scanned is the true pose by the stamp of each scan.
	scanned map[msgs.Time]grid.Pose
	// estimates counts the localizer's.
	estimates int
	// offMetres and offRadians are the most by which they have been wrong since the trip began.
	offMetres, offRadians float64
	underWay              time.Duration
}

func (s *suite) newRig(t *testing.T, navigator string, site setup) *rig {
	r := &rig{probe: s.join(t, "/"), suite: s, navigator: navigator, processes: map[string]*process{}, scanned: map[msgs.Time]grid.Pose{}}
	floor, err := grid.Load(site.floor)
	require.NoError(t, err)
	r.body, err = sim.New(r.Node, sim.Config{
		Map: floor, Start: site.start, BaseOnly: true, Localizer: "none",
		Traits: sim.Traits{NoMap: true, Inertia: true, OdometryDrift: 0.02, Lidar: sim.Lidar{Noise: 0.02}},
		OnPose: r.noteTruth,
	})
	require.NoError(t, err)
	t.Cleanup(r.body.Close)

	r.writeParameters(site)
	if site.mapping {
		r.startMapping()
	} else {
		listen(r.probe, msgs.PoseWithCovarianceStampedMsg, "amcl_pose", ros.DefaultQoS, r.noteEstimate)
		r.bringUp([]server{mapServer, amcl})
		r.tellTruth()
	}
	r.bringUp(slices.DeleteFunc(slices.Clone(navigationServers), func(s server) bool { return s.name == site.without }))
	r.pass(2 * time.Second) // for discovery
	t.Cleanup(func() {
		t.Logf("the controller missed its rate %d times in %.0f s of trips", strings.Count(r.processes["controller_server"].output(), "Control loop missed"), r.underWay.Seconds())
	})
	return r
}

func (r *rig) noteTruth(pose grid.Pose) {
	if r.track = append(r.track, pose); r.body != nil {
		r.scanned[r.body.Stamp()] = pose
	}
}

// noteEstimate goes by the stamp, so that a late estimate does not pass for a wrong one.
func (r *rig) noteEstimate(message *msgs.PoseWithCovarianceStamped) {
	believed := fromMessage(&message.Pose.Pose)
	truth, ok := r.scanned[message.Header.Stamp]
	if !ok {
		truth = r.body.Pose()
	}
	r.estimates++
	r.offMetres, r.offRadians = max(r.offMetres, believed.Distance(truth.Point)), max(r.offRadians, math.Abs(grid.Wrap(believed.Yaw-truth.Yaw)))
}

// writeParameters makes the two changes that nav2_bringup makes too.
func (r *rig) writeParameters(site setup) {
	installed, err := os.ReadFile(installedParameters(r.t))
	require.NoError(r.t, err)
	r.parameters = writeFile(r.t, "nav2_params.yaml", regexp.MustCompile(`use_sim_time: \w+`).ReplaceAllString(string(installed), "use_sim_time: false"))
	r.parameters = overlaid(r.t, r.parameters, fmt.Sprintf("map_server: {ros__parameters: {yaml_filename: %q}}\n%s", site.floor, site.overlay))
	if r.navigator != btnav {
		r.parameters = overlaid(r.t, r.parameters, patientStock)
	}
	if r.navigator == stockReinitializing {
		r.parameters = overlaid(r.t, r.parameters, fmt.Sprintf("bt_navigator: {ros__parameters: {default_nav_to_pose_bt_xml: %q}}", reinitializingTree(r.t)))
	}
}

// reinitializingTree is the installed default tree with another first recovery.
func reinitializingTree(t *testing.T) string {
	const clearing = `<Sequence name="ClearingActions">`
	tree, err := os.ReadFile(share(t, "nav2_bt_navigator", "behavior_trees/navigate_to_pose_w_replanning_and_recovery.xml"))
	require.NoError(t, err)
	require.Contains(t, string(tree), clearing)
	return writeFile(t, "reinitializing.xml", strings.Replace(string(tree), clearing, clearing+
		`<ReinitializeGlobalLocalization service_name="reinitialize_global_localization"/><ForceSuccess><Spin spin_dist="6.28" time_allowance="15"/></ForceSuccess>`, 1))
}

func (r *rig) start(s server) {
	program := executable(r.t, s.pkg, s.name)
	if s.name == "bt_navigator" && r.navigator == btnav {
		program = r.suite.program
	}
	r.processes[s.name] = start(r.t, program, append([]string{"--ros-args", "--params-file", r.parameters}, s.remaps...)...)
}

func (r *rig) bringUp(servers []server) {
	for _, s := range servers {
		r.start(s)
	}
	for _, s := range servers {
		r.change(s, msgs.TransitionConfigure, "inactive")
	}
	for _, s := range servers {
		r.change(s, msgs.TransitionActivate, "active")
	}
}

// change asks again and again. A server drops its reply to a client that discovery has not quite
// found, which leaves Nav2's lifecycle manager waiting for ever.
func (r *rig) change(s server, transition uint8, state string) {
	changes, states := clientOf(r.probe, msgs.ChangeStateSrv, s.name+"/change_state"), clientOf(r.probe, msgs.GetStateSrv, s.name+"/get_state")
	reached := false
	r.until(s.name+" to be "+state, func() bool {
		// A call that fails is made again.
		_, _ = changes.Call(&msgs.ChangeStateRequest{Transition: msgs.Transition{ID: transition}}, func(*msgs.ChangeStateResponse, error) {
			_, _ = states.Call(&msgs.GetStateRequest{}, func(answer *msgs.GetStateResponse, err error) {
				reached = reached || err == nil && answer.CurrentState.Label == state
			})
		})
		return r.SpinUntil(time.Second/2, func() bool { return reached })
	})
}

// tell gives AMCL an initial pose, until it has taken one.
func (r *rig) tell(message msgs.PoseWithCovarianceStamped) {
	poses := endpoint(r.probe, "initialpose", func() (*ros.Publisher[msgs.PoseWithCovarianceStamped], error) {
		return ros.NewPublisher(r.Node, msgs.PoseWithCovarianceStampedMsg, "initialpose", ros.DefaultQoS)
	})
	r.until("AMCL to take a pose", func() bool {
		before := r.estimates
		poses.Publish(&message)
		return r.SpinUntil(time.Second, func() bool { return r.estimates > before })
	})
}

func (r *rig) tellTruth() { r.tell(rosinput.InitialPose(msgs.Header{FrameID: "map"}, r.body.Pose())) }

// place puts the robot down, well localized and with clean costmaps.
func (r *rig) place(pose grid.Pose) {
	require.NoError(r.t, r.body.Carry(pose))
	r.pass(300 * time.Millisecond)
	r.tellTruth()
	r.pass(1500 * time.Millisecond) // AMCL stamps a second ahead
	if r.navigator == btnav {
		// Its first goal after a corrected pose clears the costmaps, which is not to be timed.
		r.drive(time.Second, offTheMap)
	}
	for _, costmap := range []string{"local_costmap", "global_costmap"} {
		call(r.probe, msgs.ClearEntireCostmapSrv, costmap+"/clear_entirely_"+costmap, msgs.ClearEntireCostmapRequest{})
	}
	r.pass(1200 * time.Millisecond) // for one update of the global one
}

// outcome is how a trip ended, by the true pose at rest.
type outcome struct {
	status          ros.GoalStatus
	took            time.Duration
	metres, radians float64
}

// atTheGoal is the goal checker's tolerance, and as much again for AMCL's error.
const atTheGoal = 0.5

func (o outcome) succeeded() bool { return o.status == ros.GoalSucceeded }

func (o outcome) String() string {
	return fmt.Sprintf("%s after %.1f s, %.2f m and %.2f rad from the goal", o.status, o.took.Seconds(), o.metres, o.radians)
}

// sent is a goal of either action.
type sent struct {
	done   func() bool
	cancel func()
	status func() ros.GoalStatus
}

func sendAs[G, R, F any](r *rig, kind msgs.Action[G, R, F], name string, request G) sent {
	goal := send(r.probe, kind, name, request)
	return sent{goal.Done, goal.Cancel, func() ros.GoalStatus { return finish(r.probe, name, goal) }}
}

func (r *rig) send(poses ...grid.Pose) sent {
	if len(poses) == 1 {
		return sendAs(r, msgs.NavigateToPoseAction, navigateAction, msgs.NavigateToPoseGoal{Pose: onMap(poses[0])})
	}
	var request msgs.NavigateThroughPosesGoal
	for _, pose := range poses {
		request.Poses.Goals = append(request.Poses.Goals, onMap(pose))
	}
	return sendAs(r, msgs.NavigateThroughPosesAction, "navigate_through_poses", request)
}

// trip times what begin starts, and cancels it at the limit.
func (r *rig) trip(to grid.Pose, limit time.Duration, begin func() sent) outcome {
	r.processes["bt_navigator"].forget()
	r.track, r.offMetres, r.offRadians = nil, 0, 0
	began := time.Now()
	goal := begin()
	if !r.SpinUntil(limit-time.Since(began), goal.done) {
		goal.cancel()
	}
	o := outcome{status: goal.status(), took: time.Since(began)}
	r.underWay += o.took
	r.until("the robot to rest", func() bool {
		r.pass(200 * time.Millisecond)
		return r.body.Velocity() == sim.Velocity{}
	})
	o.metres, o.radians = r.body.Pose().Distance(to.Point), math.Abs(grid.Wrap(r.body.Pose().Yaw-to.Yaw))
	return o
}

func (r *rig) drive(limit time.Duration, poses ...grid.Pose) outcome {
	return r.trip(poses[len(poses)-1], limit, func() sent { return r.send(poses...) })
}

// said is the navigator's log of the last trip.
func (r *rig) said() string { return r.processes["bt_navigator"].output() }
