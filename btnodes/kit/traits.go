package kit

import "btnav/bt"

// Pace says what shows that a server is still working.
type Pace uint8

const (
	// OpenEnded servers may be quiet for any time; only their disappearance is noticed.
	OpenEnded Pace = iota
	// Brief servers give a result within server_result_timeout.
	Brief
	// Streaming servers give feedback all the while.
	Streaming
)

// Traits describe an action's server.
type Traits struct {
	Server string // the default for the server_name port
	Pace   Pace
	// Moves says that a goal drives the robot, so it runs only while no other such goal does.
	Moves bool
	// Updates says that the server takes a new goal in place of the running one.
	Updates bool
	// Repeatable says that a goal only computes, so that sending it twice does no harm.
	Repeatable bool
	// Bulky says that a service's request may be large, as any goal may.
	Bulky       bool
	TimeoutCode uint16
	// UnknownCode goes to the error port for an abort that has no code, as on Humble.
	UnknownCode uint16
}

// Requester is what a node that embeds a leaf must add: it fills in the goal or request from its
// ports. It may be asked at any tick, and changes nothing else.
type Requester[Q any] interface {
	Request(request *Q) error
}

// The hooks that a node that embeds an Action may add.
type (
	// Starter is told when a run begins.
	Starter interface{ Started() }
	// Sender is told whenever a goal is made from the ports, updates included.
	Sender interface{ Sending() }
	// Succeeder turns the result of a goal that succeeded into outputs and a status.
	Succeeder[R any] interface{ Succeeded(result *R) bt.Status }
	// Aborter does the same for a goal that the server aborted, after the failure is recorded.
	Aborter[R any] interface{ Aborted(result *R) bt.Status }
	// Stopper is told when a run ends in any other way: aborted, cancelled or halted.
	Stopper interface{ Stopped() }
	// Canceler gives the status for a goal that another client cancelled, in place of success.
	Canceler interface{ Canceled() bt.Status }
	// Listener is given the latest feedback.
	Listener[F any] interface{ Feedback(feedback *F) }
	// Continuer takes the progress in the last feedback out of a goal that goes out again after a pause.
	Continuer[G, F any] interface{ Continue(request *G, progress *F) }
	// Diagnoser reads the cause from a result that has no ErrorCode and ErrorMsg fields.
	Diagnoser[R any] interface {
		Diagnose(result *R) (code uint16, text string)
	}
)
