package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"btnav/internal/grid"
	"btnav/msgs"
	"btnav/scenario"
	"btnav/sim"
)

const (
	demoSpeed, slowestDemo, fastestDemo = 4.0, 0.1, 100.0
	// demoBeat is how often, in real time, simulated time moves on.
	demoBeat = 20 * time.Millisecond
	// lingerFor is how long after a browser's last request a demo that does not stay ends.
	lingerFor = 10 * time.Second
)

type demoOptions struct {
	mapFile, tree, address string
	headless, stay         bool
	speed                  float64
}

func init() { commands = append(commands, (*App).demoCommand) }

func (app *App) demoCommand() *cobra.Command {
	var options demoOptions
	command := &cobra.Command{
		Use:   "demo",
		Short: "Carry off a simulated robot, and watch it find itself",
		Long: "Drive a simulated robot to a goal; on the way it is carried off, notices, and finds itself. It needs no ROS.\n" +
			"The web view shows the tree at work, and lets you set goals and cause trouble.\n" +
			"The exit status is 0 if the goal was reached or you took over, and 1 if not.",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if file, ok := app.Stdout.(*os.File); ok && !command.Flags().Changed("stay") {
				options.stay = term.IsTerminal(int(file.Fd()))
			}
			return app.runDemo(command.Context(), options)
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.mapFile, "map", "", "a map in map_server's format; default: the built-in warehouse")
	flags.StringVar(&options.tree, "tree", "", "a tree file; default: the built-in tree")
	flags.BoolVar(&options.headless, "headless", false, "print the story at once, with no web view")
	flags.BoolVar(&options.stay, "stay", false, "keep the web view up after the story; default: if the output is a terminal, or while a browser watches")
	flags.Float64Var(&options.speed, "speed", demoSpeed, "how many times faster than real time it runs")
	addAddressFlag(command, &options.address)
	return command
}

func checkSpeed(speed float64) error {
	if !(speed >= slowestDemo && speed <= fastestDemo) {
		return fmt.Errorf("the speed must be from %v to %v", slowestDemo, fastestDemo)
	}
	return nil
}

func (app *App) demoScript(options demoOptions) (*script, error) {
	distro, err := app.chosenDistro()
	if err != nil {
		return nil, err
	}
	s := &scenario.Scenario{Map: grid.Warehouse(), Tree: options.tree, Distro: cmp.Or(distro, msgs.Jazzy)}
	s.Lidar.FieldOfView = math.Pi // one that sees all round would tell the aisles apart at once
	drive := warehouseRoute
	if options.mapFile != "" {
		if s.Map, err = grid.Load(options.mapFile); err != nil {
			return nil, err
		}
		if drive, err = chooseRoute(s.Map); err != nil {
			return nil, fmt.Errorf("%s: %w", options.mapFile, err)
		}
	}
	s.Start, s.Events = drive.start, []scenario.Event{scenario.GoTo(0, drive.goal)}
	return &script{Scenario: s, route: drive}, nil
}

func (app *App) runDemo(ctx context.Context, options demoOptions) error {
	if err := checkSpeed(options.speed); err != nil {
		return err
	}
	s, err := app.demoScript(options)
	if err != nil {
		return err
	}
	stage, err := newStage(s, app, options.speed)
	if err != nil {
		return err
	}
	if options.headless {
		for ctx.Err() == nil && !stage.over() {
			stage.advance(time.Second)
		}
		return stage.outcome()
	}

	server, err := serveView(options.address, &stageView{stage: stage, floor: pictureOf(s.Map)}, stage)
	if err != nil {
		return err
	}
	defer server.Close()
	fmt.Fprintf(app.Stdout, "Watch and steer it at %s\nTimes are simulated, and pass %v times as fast as yours.\n\n", server.URL, options.speed)
	stage.play(ctx, stage.over)
	outcome := stage.outcome()
	if options.stay && ctx.Err() == nil {
		fmt.Fprintf(app.Stdout, "\nYour turn: at %s, click the map to set a goal. Ctrl-C ends the demo.\n\n", server.URL)
	}
	stage.play(ctx, func() bool { return !options.stay && !stage.watched() })
	return outcome
}

// play keeps pace with real time. A machine that cannot keep up plays slower.
func (s *stage) play(ctx context.Context, done func() bool) {
	beat := time.NewTicker(demoBeat)
	defer beat.Stop()
	for !done() {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
			s.advance(time.Duration(s.Scene().Speed * float64(demoBeat)))
		}
	}
}

// over reports whether the story has been told, or has been taken over.
func (s *stage) over() bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return s.steered || s.world.Quiet() || s.world.Now() >= scenario.DefaultTimeout
}

func (s *stage) watched() bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	return time.Since(s.watchedAt) < lingerFor
}

// outcome is that of the last goal, which the story has told.
func (s *stage) outcome() error {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.narrate()
	if s.steered {
		return nil
	}
	goals := s.world.Goals()
	if len(goals) == 0 || goals[len(goals)-1].Result == sim.Running {
		return failure{errors.New("the demo ended before the goal did")}
	}
	if goals[len(goals)-1].Result != sim.Succeeded {
		printStories(s.out, &s.player, true)
		return failure{}
	}
	return nil
}
