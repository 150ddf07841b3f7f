// Package cli is the navigator's command line. A main hands it a network transport and any
// nodes of its own.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"btnav/bt"
	"btnav/btnodes"
	"btnav/internal/rosargs"
	"btnav/ros"
)

// The exit statuses.
const (
	exitFailed = 1 // the command ran, and the answer is no
	exitUsage  = 2 // wrong usage or an unreadable input
)

// App is the program.
type App struct {
	// Nodes has what trees may use. Add your own with bt.Register before Main.
	Nodes          *bt.Registry
	Stdout, Stderr io.Writer

	dial    ros.Dialer
	distro  string
	nav2    string
	rosArgs []string
}

// New returns the program on a network transport; with nil, the commands that need one say so.
func New(dial ros.Dialer) *App {
	return &App{Nodes: btnodes.NewRegistry(), Stdout: os.Stdout, Stderr: os.Stderr, dial: dial}
}

// commands are added by the file that defines each.
var commands []func(*App) *cobra.Command

// failure is an error of a command that could run. A nil error means that it has printed the reason.
type failure struct{ error }

// Main runs the process's command line and exits.
func (app *App) Main() {
	// Further signals are ignored too: stopping the robot takes a bounded time and must finish.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// Nor may a closed log pipe end the process while the robot moves.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(app.Run(ctx, os.Args[1:]))
}

// Run runs a command line until it is done or the context ends, and returns the exit status.
func (app *App) Run(ctx context.Context, args []string) int {
	root := &cobra.Command{
		Use:           "navigator",
		Short:         "A behavior-tree navigator for ROS 2, in place of Nav2's bt_navigator",
		Version:       app.version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.PersistentFlags().StringVar(&app.distro, "distro", os.Getenv("ROS_DISTRO"), "humble, jazzy, kilted, lyrical or rolling; taken from ROS_DISTRO")
	root.PersistentFlags().StringVar(&app.nav2, "nav2", "", "the distro whose Nav2 the robot runs, if another; taken from the installed nav2_msgs")
	for _, command := range commands {
		root.AddCommand(command(app))
	}
	app.addCompletions(root)
	args, app.rosArgs = rosargs.Split(args)
	// ros2 run passes no argument at all.
	bareInROS := len(args) == 0 && app.dial != nil && os.Getenv("AMENT_PREFIX_PATH") != ""
	if found, _, _ := root.Find(args); found == root && (len(app.rosArgs) > 0 || bareInROS) {
		args = slices.Insert(args, 0, "run")
	}
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	root.SetOut(app.Stdout)
	root.SetErr(app.Stderr)

	err := root.ExecuteContext(ctx)
	if err == nil {
		return 0
	}
	status := exitUsage
	if failed, ok := errors.AsType[failure](err); ok {
		status, err = exitFailed, failed.error
	}
	if err != nil {
		fmt.Fprintln(app.Stderr, "navigator:", err)
	}
	return status
}
