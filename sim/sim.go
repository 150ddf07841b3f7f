package sim

import (
	"cmp"
	"math/rand/v2"
	"time"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/params"
)

// Frames names the robot's coordinate frames. Empty names mean map, odom and base_link.
type Frames struct{ Global, Local, Base string }

// Config describes a simulator. The zero value is a localized robot with every server.
type Config struct {
	Map   *grid.Map // nil means grid.Warehouse()
	Start grid.Pose
	// World is what is truly there, where that is not what Map shows.
	World *grid.Map
	// Params is the robot's parameter file, from which the servers take their plugins and tolerances.
	Params params.Sources
	Traits
	// Scripts are more servers, of any type.
	Scripts []Script

	Frames      Frames
	ScanTopic   string // of the obstacle sensor, if that is not the localizer's
	OdomTopic   string // "" means odom
	Localizer   Localizer
	Unlocalized bool          // map → odom is not published until SetLocalized(true) or an initial pose
	ClockOffset time.Duration // of every stamp, from the node's clock
	Clock       bool          // publish /clock, for nodes with use_sim_time

	// BaseOnly leaves the servers out and obeys cmd_vel instead, for real Nav2 to drive.
	BaseOnly bool
	// StampedCmdVel makes cmd_vel a TwistStamped, as Nav2's is from Kilted on.
	StampedCmdVel bool

	// Host, if set, gives the node that a server runs on, each time that it starts, so that servers
	// can be frozen or killed one by one. All those nodes must share one goroutine.
	Host func(server string) *ros.Node

	// OnCall sees each goal and request on arrival. The simulator fills in the rest as it happens.
	OnCall func(*Call)
	// OnMotion is told when the robot is set moving and when it is stopped.
	OnMotion func(moving bool)
	// OnPose is told the true pose ten times a second.
	OnPose func(grid.Pose)
}

// Traits is how a robot differs from the ideal one, under the keys of a scenario file.
type Traits struct {
	// Seed decides the scan's noise and the odometry's drift.
	Seed uint64 `yaml:"seed"`
	// Speed, unless 0, is the most at which the controller drives, in m/s; the base allows 0.5.
	Speed float64 `yaml:"speed"`
	// Inertia limits the base's accelerations to the velocity smoother's.
	Inertia bool `yaml:"inertia"`
	// OdometryDrift is the share by which odometry may misjudge a distance or a turn.
	OdometryDrift float64 `yaml:"odometry_drift"`
	Lidar         Lidar   `yaml:"lidar"`
	// LocalizerPeriod, unless 0, is the time between two transforms, which are then stamped with the present.
	LocalizerPeriod Seconds `yaml:"localizer_period"`
	// Keepout is zones that the planner avoids and no sensor sees.
	Keepout []grid.Box `yaml:"keepout"`
	// NoMap leaves the topic map to another node.
	NoMap bool `yaml:"no_map"`
	// OldSmoother fails on a path of ten poses or fewer, as Nav2's did from 1.2 to 1.3.4.
	OldSmoother bool `yaml:"old_smoother"`
}

// Sim is a running simulator.
type Sim struct {
	node   *ros.Node
	config Config
	// world is what the body and the lidar meet; costmap is what the planner plans on.
	world, costmap *grid.Floor
	endpoints      ros.Group
	random         *rand.Rand

	body       body
	sensors    sensors
	lidar      lidar
	localizer  localizer
	maps       grids
	planner    planner
	smoother   smoother
	controller controller
	// behaviorsOnMap is a behavior server whose frame is the global one.
	behaviorsOnMap bool
	object         *grid.Point // what follow_object follows, once it has been seen
	servers        []*server
	describer      describer
}

// New puts a robot on the map and starts its servers.
func New(node *ros.Node, config Config) (*Sim, error) {
	if config.Map == nil {
		config.Map = grid.Warehouse()
	}
	world := cmp.Or(config.World, config.Map)
	if err := world.CheckStart(config.Start); err != nil {
		return nil, err
	}
	s := &Sim{
		node: node, config: config, random: rand.New(rand.NewPCG(config.Seed, 0)),
		world: grid.NewFloor(world), costmap: grid.NewFloor(config.Map.Painted(grid.Occupied, config.Keepout...)),
	}
	s.describer.distro = s.distro()
	s.nameFrames()
	s.placeBody()
	s.openSensors()
	s.openRemoteControl()
	if err := s.addScripts(); err != nil {
		s.endpoints.Close()
		return nil, err
	}
	if config.BaseOnly {
		s.openCmdVel()
	} else {
		s.addServers()
	}
	if err := s.endpoints.Check(); err != nil {
		return nil, err
	}
	s.startSensors()
	return s, nil
}

// nameFrames keeps a frame for odometry even where the servers work in another.
func (s *Sim) nameFrames() {
	f := &s.config.Frames
	f.Global, f.Base = cmp.Or(f.Global, "map"), cmp.Or(f.Base, "base_link")
	s.behaviorsOnMap = f.Local == f.Global
	if f.Local == "" || f.Local == f.Global || f.Local == f.Base {
		f.Local = "odom"
	}
}

// addServers is the list of stand-ins; a new one is a line here and the function that it names.
func (s *Sim) addServers() {
	s.addPlanner()
	s.addSmoother()
	s.addController()
	addAction(s, "spin", msgs.SpinAction, habits{unknownError: msgs.SpinUnknown, moves: true}, s.spin)
	addAction(s, "backup", msgs.BackUpAction, habits{unknownError: msgs.BackUpUnknown, moves: true}, s.backUp)
	addAction(s, "drive_on_heading", msgs.DriveOnHeadingAction, habits{unknownError: msgs.DriveOnHeadingUnknown, moves: true}, s.driveOnHeading)
	addAction(s, "wait", msgs.WaitAction, habits{unknownError: msgs.WaitUnknown}, s.wait)
	addAction(s, "assisted_teleop", msgs.AssistedTeleopAction, habits{unknownError: msgs.AssistedTeleopUnknown, moves: true}, s.assistedTeleop)
	addAction(s, "compute_route", msgs.ComputeRouteAction, habits{unknownError: msgs.ComputeRouteUnknown}, s.computeRoute)
	addAction(s, "compute_and_track_route", msgs.ComputeAndTrackRouteAction, habits{unknownError: msgs.ComputeAndTrackRouteUnknown}, s.trackRoute)
	addAction(s, "dock_robot", msgs.DockRobotAction, habits{unknownError: msgs.DockRobotUnknown, moves: true}, s.dockRobot)
	addAction(s, "undock_robot", msgs.UndockRobotAction, habits{unknownError: msgs.UndockRobotUnknown, moves: true}, s.undockRobot)
	addAction(s, "follow_object", msgs.FollowObjectAction, habits{unknownError: msgs.FollowObjectUnknown, moves: true}, s.followObject)
	s.listenForObject()
	addService(s, "collision_monitor/toggle", msgs.ToggleSrv, agree)
	addService(s, "reinitialize_global_localization", msgs.EmptySrv, agree)
	for _, costmap := range []string{"local_costmap", "global_costmap"} {
		addService(s, costmap+"/get_cost_"+costmap, msgs.GetCostsSrv, s.getCosts)
		addClear(s, costmap, "entirely", msgs.ClearEntireCostmapSrv)
		addClear(s, costmap, "except", msgs.ClearCostmapExceptRegionSrv)
		addClear(s, costmap, "around", msgs.ClearCostmapAroundRobotSrv)
		addClear(s, costmap, "around_pose", msgs.ClearCostmapAroundPoseSrv)
	}
	s.withdrawUnlistedBehaviors()
}

// Close withdraws every server and topic.
func (s *Sim) Close() {
	s.sensors.beat.Stop()
	s.endpoints.Close()
}

// Map is the map that the robot has.
func (s *Sim) Map() *grid.Map { return s.config.Map }

// Obstacles lists the boxes that have been put on the map.
func (s *Sim) Obstacles() []grid.Box { return s.world.Obstacles() }

// Frames names the frames in use.
func (s *Sim) Frames() Frames { return s.config.Frames }

func (s *Sim) distro() msgs.Distro { return s.node.Distro.Layout() }

// header stamps a message by the robot's clock.
func (s *Sim) header(frame string) msgs.Header {
	return msgs.Header{Stamp: s.node.Now().Add(s.config.ClockOffset), FrameID: frame}
}

func toMessage(p grid.Pose) msgs.Pose { return msgs.Pose2D(p.X, p.Y, p.Yaw) }

func fromMessage(p msgs.Pose) grid.Pose {
	return grid.At(p.Position.X, p.Position.Y, p.Orientation.Yaw())
}
