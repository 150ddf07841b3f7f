package bt

import "btnav/bt/internal/script"

func registerScriptNodes(reg *Registry) {
	code := map[string]string{"port": "code"}
	Register(reg, Spec{ID: "Script", Role: Role{Flow: FlowSucceeding}, Help: "Runs a script and succeeds.", Vars: code},
		func() *scriptAction { return &scriptAction{} })
	Register(reg, Spec{ID: "ScriptCondition", Kind: Condition, Help: "Succeeds if a script is true.", Vars: code},
		func() *scriptCondition { return &scriptCondition{} })
	Register(reg, Spec{
		ID: "Precondition", Kind: Decorator, Help: "Starts its child only if a script is true.",
		Vars: map[string]string{"port": "if"},
	}, func() *precondition { return &precondition{} })
}

// scripted is a node with a script in a port. One that comes from the blackboard is compiled
// whenever its text changes.
type scripted struct {
	Code    In[string] `port:"$port" required:"true" help:"The script"`
	program *script.Program
}

func (s *scripted) Init(n *Node) (err error) {
	if s.Code.entry == nil {
		s.program, err = n.compile(s.Code.port.Name, s.Code.Or(""))
	}
	return err
}

func (s *scripted) current(n *Node) *script.Program {
	if s.Code.entry == nil {
		return s.program
	}
	if source := need(n, &s.Code); s.program == nil || s.program.Source != source {
		var err error
		s.program, err = script.Compile(source, scriptEnv{n.board})
		n.checkScript(s.Code.port.Name, err)
	}
	return s.program
}

func (s *scripted) holds(n *Node) bool {
	holds, err := n.charged(s.current(n)).Test()
	n.checkScript(s.Code.port.Name, err)
	return holds
}

type scriptAction struct{ scripted }

func (s *scriptAction) Tick(n *Node) Status {
	_, err := n.charged(s.current(n)).Run()
	n.checkScript("code", err)
	return Success
}

type scriptCondition struct{ scripted }

func (s *scriptCondition) Tick(n *Node) Status { return StatusOf(s.holds(n)) }

type precondition struct {
	scripted
	Else    In[Status] `port:"else" default:"FAILURE" help:"The result while the script is false"`
	latched bool
}

func (p *precondition) Tick(n *Node) Status {
	if p.latched = p.latched || p.holds(n); !p.latched {
		return need(n, &p.Else)
	}
	result := n.children[0].Tick()
	if result.Done() {
		n.children[0].Reset()
		p.latched = false
	}
	return result
}

func (p *precondition) Restart(*Node) { p.latched = false }
