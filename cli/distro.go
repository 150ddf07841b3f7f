package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

var errNoDistro = errors.New("which ROS distro does the robot run? Messages differ between them, and the network does not say. " +
	"Source its setup.bash, set ROS_DISTRO, or give --distro humble, jazzy, kilted, lyrical or rolling")

// chosenDistro is the one whose Nav2 the flags or ROS_DISTRO name, or else msgs.AnyDistro.
func (app *App) chosenDistro() (msgs.Distro, error) {
	return msgs.ParseDistro(cmp.Or(app.nav2, app.distro))
}

// distros are those of a robot. Each is msgs.AnyDistro if nothing tells it.
type distros struct {
	core, nav2 msgs.Distro
	differing  []string // installed types that are not as in the distro of nav2
}

// findDistros asks the sourced nav2_msgs, unless the flags speak of another robot than that install's.
func (app *App) findDistros() (found distros, err error) {
	if found.core, err = msgs.ParseDistro(app.distro); err != nil {
		return found, err
	}
	if app.nav2 != "" || app.distro != os.Getenv("ROS_DISTRO") {
		found.nav2, err = app.chosenDistro()
	} else if found.nav2, found.differing, err = dynamic.InstalledNav2(found.core); err != nil {
		err = fmt.Errorf("cannot tell which Nav2 is installed, so name its distro with --nav2: %w", err)
	}
	return found, err
}

func (d distros) warn(log *slog.Logger) {
	if len(d.differing) > 0 {
		log.Warn(fmt.Sprintf("The installed nav2_msgs is nearest to that of %s, but these types differ and may be misread: %s. "+
			"Update Nav2 to its distro's latest release", d.nav2, strings.Join(d.differing, ", ")))
	}
}
