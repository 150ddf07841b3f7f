package generic

import (
	"cmp"

	"btnav/bt"
	"btnav/btnodes/kit"
	"btnav/msgs"
	"btnav/msgs/dynamic"
)

var sendGoalForm = form{
	id: "SendGoal", kind: bt.Action,
	help: "Sends a goal to any action. goal.FIELD fills it in; result.FIELD and feedback.FIELD name keys for what comes back. " +
		"With no field to test, it goes by the result's bool success, if there is one. Outputs are written even if the test fails, but not for " +
		"an aborted goal. A goal with neither feedback nor a result for server_result_timeout, or a longer server_timeout, is cancelled. One " +
		"that another client cancels counts as a success, unless its result was to be tested.",
	options: testOptions(typeOption("nav2_msgs/action/Spin"), bt.PortModel{Name: "moves", Type: "bool", Default: "true",
		Help: "Whether the goal may move the robot; such a goal never runs beside another"}),
	kept:   []string{"server_name", "server_timeout", "error_code_id", "error_msg"},
	inputs: []string{"goal"}, outputs: []string{"result", "feedback"},
	build: func(s settings) leaf {
		return &sendGoal{settings: s, Action: kit.NewAction(unresolvedAction[dynamic.Value, dynamic.Value, dynamic.Value](), kit.Traits{})}
	},
}

func unresolvedAction[G, R, F any]() msgs.Action[G, R, F] {
	return msgs.Action[G, R, F]{Distros: msgs.AllDistros}
}

type sendGoal struct {
	kit.Action[dynamic.Value, dynamic.Value, dynamic.Value]
	settings
	goal     composer
	verdict  verdict
	feedback outputs
}

func (s *sendGoal) compile(types *types) error {
	kind, err := required(&s.settings, "type", types.action)
	if err != nil {
		return err
	}
	// True is the safer default: if wrong, it only fails the node, where false would allow two motions.
	moves, err := literal(&s.settings, "moves", true, parseBool)
	s.Retype(kind.Type, kit.Traits{Pace: kit.Brief, Moves: moves})
	return cmp.Or(err,
		s.lend("server_name", &s.ServerName),
		s.lend("server_timeout", &s.ServerTimeout),
		s.lend("error_code_id", &s.ErrorCode),
		s.lend("error_msg", &s.ErrorMsg),
		s.goal.compile(&s.settings, "goal", kind.Goal),
		s.verdict.compile(&s.settings, "result", kind.Result, successField(kind.Result)),
		s.feedback.compile(&s.settings, "feedback", kind.Feedback),
	)
}

func (s *sendGoal) Attach(env *kit.Env, n *bt.Node) error {
	if err := s.compile(typesOf(env)); err != nil {
		return err
	}
	return s.Action.Attach(env, n)
}

func (s *sendGoal) Request(goal *dynamic.Value) error { return s.goal.compose(s.Env, goal) }

func (s *sendGoal) Feedback(feedback *dynamic.Value) { s.feedback.write(feedback) }

func (s *sendGoal) Diagnose(result *dynamic.Value) (uint16, string) {
	return s.verdict.diagnose(result)
}

func (s *sendGoal) Succeeded(result *dynamic.Value) bt.Status {
	s.verdict.write(result)
	if s.verdict.passes(result) {
		return bt.Success
	}
	code, _ := s.verdict.diagnose(result)
	return s.Object(code, s.verdict.objection(result))
}

// Canceled keeps a goal that someone else cancelled from succeeding when its result was to be tested.
func (s *sendGoal) Canceled() bt.Status {
	if s.verdict.field == nil {
		return bt.Success
	}
	return s.Object(0, "the goal was cancelled by another client")
}
