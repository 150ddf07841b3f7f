package record

import "encoding/json"

// Setup is the navigator that later records come from.
type Setup struct {
	// Robot is the machine's name and the node's, or "" for a scenario's navigator.
	Robot             string
	Distro, Namespace string
	Parameters        []Parameter
}

// Parameter has its value in JSON.
type Parameter struct{ Name, Value string }

// Text is the value of a parameter that holds text, or "".
func (s *Setup) Text(name string) (text string) {
	for _, parameter := range s.Parameters {
		if parameter.Name == name {
			_ = json.Unmarshal([]byte(parameter.Value), &text)
		}
	}
	return text
}

func (*Setup) kind() kind { return kindSetup }
func (s *Setup) code(c *codec) {
	c.text(&s.Robot, &s.Distro)
	list(c, &s.Parameters, func(p *Parameter) { c.text(&p.Name, &p.Value) })
	added(c, &s.Namespace, c.oneText)
}

// Source is what only an export needs of a tree. It is bulky, so it follows the tree's first records.
type Source struct {
	// Tree is the tree's fingerprint, and Main the ID of the <BehaviorTree> that ran.
	Tree  uint32
	Main  string
	Files []SourceFile
	// XML is the tree as a .btlog file wants it.
	XML []byte
}

// SourceFile is a tree file as it was loaded.
type SourceFile struct {
	Name string
	Text []byte
}

func (*Source) kind() kind { return kindSource }
func (s *Source) code(c *codec) {
	whole(c, &s.Tree)
	c.text(&s.Main)
	list(c, &s.Files, func(f *SourceFile) {
		c.text(&f.Name)
		c.bytes(&f.Text)
	})
	c.bytes(&s.XML)
}

// Selection is the plugin that one of the tree's selectors names. ID is "" until it has run.
type Selection struct {
	// Plugin is planner, controller, goal_checker or the like.
	Plugin, Topic, ID string
	Default           bool
}

func (*Selection) kind() kind { return kindSelection }
func (s *Selection) code(c *codec) {
	c.text(&s.Plugin, &s.Topic, &s.ID)
	c.flag(&s.Default)
}

// Clients lists the nodes that call a server.
type Clients struct{ Nodes []Client }

// Client is a node and its server's resolved name.
type Client struct {
	UID    uint16
	Server string
	// Brief says that the server only computes or answers, and Follows that it drives along a path.
	Brief, Follows bool
}

func (*Clients) kind() kind { return kindClients }
func (l *Clients) code(c *codec) {
	list(c, &l.Nodes, func(client *Client) {
		whole(c, &client.UID)
		c.text(&client.Server)
		c.flag(&client.Brief)
		c.flag(&client.Follows)
	})
}

// RejectedEdit says why a goal runs the last good version of its tree, and not what the files hold.
type RejectedEdit struct{ Error string }

func (*RejectedEdit) kind() kind      { return kindRejectedEdit }
func (e *RejectedEdit) code(c *codec) { c.text(&e.Error) }
