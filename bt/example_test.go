package bt_test

import (
	"fmt"
	"log"
	"time"

	"btnav/bt"
)

// say is a node. Its tagged fields are its ports.
type say struct {
	Text bt.In[string] `port:"text" required:"true" help:"What to print"`
}

func (s *say) Tick(n *bt.Node) bt.Status {
	fmt.Println(n.Now(), s.Text.Or(""))
	return bt.Success
}

// The caller ticks the tree, and tells it the time.
func Example() {
	nodes := bt.NewRegistry()
	bt.Register(nodes, bt.Spec{ID: "Say", Kind: bt.Action}, func() *say { return &say{} })
	tree, err := bt.Load(nodes, "greeting.xml", []byte(`
		<root BTCPP_format="4">
		  <BehaviorTree ID="Greeting">
		    <Sequence>
		      <Script code="whom := 'world'"/>
		      <Say text="hello"/>
		      <Delay delay_msec="2000"><Say text="{whom}"/></Delay>
		    </Sequence>
		  </BehaviorTree>
		</root>`), bt.Options{})
	if err != nil {
		log.Fatal(err)
	}

	status := bt.Running
	for now := time.Duration(0); status == bt.Running && err == nil; now += time.Second {
		status, err = tree.Tick(now)
	}
	fmt.Println(status, err)
	// Output:
	// 0s hello
	// 2s world
	// SUCCESS <nil>
}
