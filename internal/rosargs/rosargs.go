// Package rosargs reads the --ros-args sections of a command line as rcl does.
package rosargs

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"btnav/internal/suggest"
	"btnav/ros"
	"btnav/ros/params"
)

const (
	sectionStart = "--ros-args"
	sectionEnd   = "--"
)

// Args is what a command line says to one node.
type Args struct {
	Rest     []string     // the arguments that are not ROS's
	Identity ros.Identity // without a distro
	Remaps   []ros.Remap
	Params   params.Sources
	LogLevel slog.Level
	// Rosout and Console say where logs go. Both are on unless --disable-rosout-logs or
	// --disable-stdout-logs is given.
	Rosout, Console bool
}

// LoggerName is the node's full name with dots, as ROS names its logger.
func (a *Args) LoggerName() string {
	return strings.ReplaceAll(strings.TrimPrefix(a.Identity.FullName(), "/"), "/", ".")
}

// Split parts the program's own arguments from ROS's, which keep their markers and so can be
// given to Parse.
func Split(argv []string) (ours, ros []string) {
	inside := false
	for _, arg := range argv {
		if inside || arg == sectionStart {
			ros, inside = append(ros, arg), arg != sectionEnd
		} else {
			ours = append(ours, arg)
		}
	}
	return ours, ros
}

type parser struct {
	Args
	rules  []rule
	levels map[string]slog.Level // by logger; "" is the default
}

// options take a value.
var options = map[string]func(*parser, string) error{
	"-r":            (*parser).addRule,
	"--remap":       (*parser).addRule,
	"-p":            (*parser).addParameter,
	"--param":       (*parser).addParameter,
	"--params-file": func(p *parser, path string) error { return p.Params.AddFile(path) },
	"--log-level":   (*parser).addLogLevel,
	"-e":            (*parser).setEnclave,
	"--enclave":     (*parser).setEnclave,
	// These two configure rcl's log files, which this node does not write.
	"--log-config-file": func(*parser, string) error { return nil },
	"--log-file-name":   func(*parser, string) error { return nil },
}

var switches = map[string]func(*parser){
	sectionStart:                  func(*parser) {},
	sectionEnd:                    func(*parser) {},
	"--enable-rosout-logs":        func(p *parser) { p.Rosout = true },
	"--disable-rosout-logs":       func(p *parser) { p.Rosout = false },
	"--enable-stdout-logs":        func(p *parser) { p.Console = true },
	"--disable-stdout-logs":       func(p *parser) { p.Console = false },
	"--enable-external-lib-logs":  func(*parser) {},
	"--disable-external-lib-logs": func(*parser) {},
}

// Parse reads a command line, and the parameter files it names, for the node of this name.
func Parse(argv []string, defaultNodeName string) (Args, error) {
	p := parser{Args: Args{Rosout: true, Console: true}, levels: map[string]slog.Level{}}
	var rosArgs []string
	p.Rest, rosArgs = Split(argv)
	for i := 0; i < len(rosArgs); i++ {
		flag := rosArgs[i]
		if flip, ok := switches[flag]; ok {
			flip(&p)
			continue
		}
		read, ok := options[flag]
		if !ok {
			return Args{}, unknown(flag)
		}
		if i++; i == len(rosArgs) || rosArgs[i] == sectionEnd || rosArgs[i] == sectionStart {
			return Args{}, fmt.Errorf("%s needs a value", flag)
		}
		if err := read(&p, rosArgs[i]); err != nil {
			return Args{}, err
		}
	}
	p.applyRules(defaultNodeName)
	p.LogLevel = p.levelOf(p.LoggerName())
	return p.Args, nil
}

func unknown(flag string) error {
	hint := suggest.Hint(flag, slices.Concat(slices.Sorted(maps.Keys(options)), slices.Sorted(maps.Keys(switches))))
	if strings.Contains(flag, ":=") {
		hint = "; put -p before a parameter and -r before a remap rule"
	} else if hint == "" {
		hint = "; end the ROS arguments with -- before giving others"
	}
	return fmt.Errorf("unknown ROS argument %q%s", flag, hint)
}

func (p *parser) addParameter(assignment string) error { return p.Params.AddAssignment(assignment) }

func (p *parser) setEnclave(name string) error {
	if _, err := (ros.Identity{}).Expand(name); name != "/" && (err != nil || !strings.HasPrefix(name, "/") || strings.Contains(name, "{")) {
		return fmt.Errorf("%q is not an enclave: it must look like /robot1", name)
	}
	p.Identity.Enclave = name
	return nil
}

var levels = map[string]slog.Level{
	"debug": slog.LevelDebug, "info": slog.LevelInfo, "unset": slog.LevelInfo,
	"warn": slog.LevelWarn, "error": slog.LevelError, "fatal": slog.LevelError + 4,
}

func (p *parser) addLogLevel(setting string) error {
	logger, name, specific := strings.Cut(setting, ":=")
	if !specific {
		logger, name = "", setting
	}
	level, ok := levels[strings.ToLower(name)]
	if !ok {
		return fmt.Errorf("%q is not a log level: use debug, info, warn, error or fatal", name)
	}
	p.levels[logger] = level
	return nil
}

// levelOf gives a logger its own level, or else that of its nearest ancestor.
func (p *parser) levelOf(logger string) slog.Level {
	for {
		if level, ok := p.levels[logger]; ok || logger == "" {
			return level
		}
		logger = logger[:max(0, strings.LastIndexByte(logger, '.'))]
	}
}
