package cli_test

import (
	"context"
	"fmt"

	"btnav/bt"
	"btnav/cli"
)

// Every command knows a program's own nodes. A main ends with app.Main().
func ExampleNew() {
	app := cli.New(nil) // or rclgo.Dial, or dds.Dial
	bt.Register(app.Nodes, bt.Spec{ID: "Beep", Kind: bt.Action, Help: "Sounds the horn."}, func() bt.TickFunc {
		return func(*bt.Node) bt.Status { return bt.Success }
	})
	fmt.Println("exit status", app.Run(context.Background(), []string{"nodes", "Beep"}))
	// Output:
	// ### Beep
	//
	// Sounds the horn.
	// exit status 0
}
