package kit

// Servers is what Nav2's parameters say of its servers. Whatever is not known is zero.
type Servers struct {
	Arrival Arrival
	// Plugins has the ids of each kind, such as planner or goal_checker.
	Plugins map[string][]string
	// PlannerTolerances say, by id, how many metres from its goal a plan may end.
	PlannerTolerances map[string]float64
}

// Arrival is what counts as being at a goal: the tolerances of the robot's goal checker, unless the user
// has set a tolerance.
type Arrival struct {
	// XY is in metres. Yaw is in radians, and 0 for any heading.
	XY, Yaw       float64
	XYSet, YawSet bool
	// EitherWay says that facing backward is as good.
	EitherWay bool
	// WantsStop and Custom say that the checker asks for more than the tolerances.
	WantsStop, Custom bool
}
