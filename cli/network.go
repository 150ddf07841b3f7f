package cli

import (
	"errors"
	"io"
	"log/slog"

	"btnav/internal/rosargs"
	"btnav/internal/roslog"
	"btnav/msgs"
	"btnav/ros"
)

var errNoTransport = errors.New("this build has no network transport. Beside a ROS install, build the btnav package with colcon; " +
	"without one, install cyclonedds-dev and use `go build -tags dds ./cmd/navigator`")

// networkNode is a ROS node on the network, set up from the command line's ROS arguments.
type networkNode struct {
	*ros.Node
	args    rosargs.Args
	console io.Closer
	handler *roslog.Handler
}

func (app *App) joinNetwork(name string) (*networkNode, error) {
	if app.dial == nil {
		return nil, errNoTransport
	}
	args, err := rosargs.Parse(app.rosArgs, name)
	if err != nil {
		return nil, err
	}
	distros, err := app.findDistros()
	if err != nil {
		return nil, err
	}
	if distros.nav2 == msgs.AnyDistro {
		return nil, errNoDistro
	}
	args.Identity.Distro, args.Identity.CoreDistro = distros.nav2, distros.core

	output := app.Stderr
	if !args.Console {
		output = io.Discard
	}
	console := roslog.NewQueue(output)
	handler := roslog.NewHandler(console, args.LoggerName(), args.LogLevel)
	node, err := ros.NewNode(app.dial, ros.Config{Identity: args.Identity, Remaps: args.Remaps, Log: slog.New(roslog.Limit(handler))})
	if err != nil {
		return nil, errors.Join(err, console.Close())
	}
	joined := &networkNode{Node: node, args: args, console: console, handler: handler}
	if err := handler.Attach(node, args.Rosout); err != nil {
		return nil, errors.Join(err, joined.Close())
	}
	distros.warn(node.Log)
	return joined, nil
}

// Close leaves the network and writes out the rest of the log.
func (n *networkNode) Close() error {
	n.handler.Detach()
	return errors.Join(n.Node.Close(), n.console.Close())
}
