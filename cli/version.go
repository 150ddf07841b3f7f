package cli

import (
	"path"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is the version in package.xml.
const release = "0.1.0"

// version names the release, the commit if the build recorded it, and the network transport.
func (app *App) version() string {
	const shortHash = 12
	text := release
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			switch {
			case setting.Key == "vcs.revision":
				text += "+" + setting.Value[:min(shortHash, len(setting.Value))]
			case setting.Key == "vcs.modified" && setting.Value == "true":
				text += ".modified"
			}
		}
	}
	return text + ", network transport: " + app.transportName()
}

// transportName is the package that the dialer comes from, so no main can misstate it.
func (app *App) transportName() string {
	if app.dial == nil {
		return "none"
	}
	function := runtime.FuncForPC(reflect.ValueOf(app.dial).Pointer()).Name()
	name, _, _ := strings.Cut(path.Base(function), ".")
	return name
}
