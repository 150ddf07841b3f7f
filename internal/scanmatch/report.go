package scanmatch

import "time"

// Observation is a scan, and what the localizer believed when it was taken.
type Observation struct {
	At   time.Duration // on any clock that does not go back
	Scan Scan          // the witness keeps none of its memory
	// Believed is the robot on the map. It counts only if Localized is set: clear that while the
	// localizer gives no fresh transform.
	Believed  Pose
	Localized bool
}

// State is what the scans say of the believed pose.
type State uint8

// The states.
const (
	// CannotTell: the scans neither bear the pose out nor refute it. That is no reason to stop.
	CannotTell State = iota
	// Agrees: the scans fit the map at the believed pose.
	Agrees
	// Searching: as CannotTell, and a search is wanted or under way that may settle it.
	Searching
	// Misplaced: the believed pose is wrong. There may be no candidates until a search has ended.
	Misplaced
	// NothingFits: the robot was moved, on a map that has matched before, to where no pose fits.
	NothingFits
)

func (s State) String() string {
	return [...]string{"cannot tell", "agrees", "searching", "misplaced", "nothing fits"}[s]
}

// Lost reports whether the believed pose must not be driven by.
func (s State) Lost() bool { return s == Misplaced || s == NothingFits }

// Report is what a Witness knows. Its poses are the robot's at the newest scan.
type Report struct {
	State State
	// Fit is that of the newest scan at the believed pose, or just beside it if the state is Agrees.
	// A lasting CannotTell with a low score is worth a warning: the map does not show what the robot sees.
	Fit Fit
	// Off is the metres from the believed pose to where the scans fit, while the state is Agrees.
	Off float64
	// Odom is the robot by odometry at the newest scan. To carry a candidate on to a later
	// odometry pose: pose.Compose(Odom.Inverse()).Compose(later).
	Odom Pose
	// Candidates are the poses that are still possible, best first, while the state is Misplaced
	// or there is no believed pose. More says that there are others.
	Candidates []Candidate
	More       bool
	// Found says that there is one candidate, which a fresh scan has confirmed. It may be handed
	// to the localizer.
	Found bool
}
