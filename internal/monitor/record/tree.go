package record

import (
	"hash/crc32"
	"math"

	"btnav/bt"
)

// Tree is the tree that later records refer to. Its nodes are in pre-order, so that a node's UID
// is its index plus one.
type Tree struct {
	Title string `json:"title"`
	Nodes []Node `json:"nodes"`
	// XML is where release 0.1.0 kept what is now Source.XML.
	XML []byte `json:"-"`
}

// Node is one place in a Tree.
type Node struct {
	Parent uint16  `json:"parent"` // a UID; 0 for the root
	Kind   bt.Kind `json:"kind"`
	ID     string  `json:"id"`
	Name   string  `json:"name"`
	File   string  `json:"file"`
	Line   int     `json:"line"`
	// Recovery marks a leaf such as Spin or ClearEntireCostmap.
	Recovery bool   `json:"recovery,omitempty"`
	Ports    []Port `json:"ports,omitempty"`
}

// Port is a name and its value as written.
type Port [2]string

// Fingerprint tells trees apart, whichever process or file they come from.
func (t *Tree) Fingerprint() uint32 {
	var c codec
	(&Tree{Title: t.Title, Nodes: t.Nodes}).code(&c)
	return crc32.ChecksumIEEE(c.data)
}

func (*Tree) kind() kind { return kindTree }

func (t *Tree) code(c *codec) {
	c.text(&t.Title)
	index := 0
	list(c, &t.Nodes, func(n *Node) {
		whole(c, &n.Parent)
		whole(c, &n.Kind)
		c.text(&n.ID, &n.Name, &n.File)
		whole(c, &n.Line)
		c.flag(&n.Recovery)
		list(c, &n.Ports, func(p *Port) { c.text(&p[0], &p[1]) })
		c.require(int(n.Parent) <= index && (n.Parent == 0) == (index == 0) && n.Kind <= bt.SubTree && index < math.MaxUint16)
		index++
	})
	c.bytes(&t.XML)
}
