package rosargs_test

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/internal/rosargs"
	"btnav/ros"
)

func parse(t *testing.T, line string) rosargs.Args {
	t.Helper()
	args, err := rosargs.Parse(strings.Fields(line), "nav")
	require.NoError(t, err)
	return args
}

func TestDefaults(t *testing.T) {
	assert.Equal(t, rosargs.Args{
		Rest: []string{"run", "--", "-p"}, Identity: ros.Identity{Name: "nav", Namespace: "/"}, Rosout: true, Console: true,
	}, parse(t, "run -- -p"))
}

func TestALaunchCommandLine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "p.yaml")
	require.NoError(t, os.WriteFile(file, []byte("r1: {bt: {ros__parameters: {a: 1, b: 1}}}"), 0o644))
	args := parse(t, "run --ros-args --log-level WARN --disable-rosout-logs -- --distro jazzy "+
		"--ros-args -r __node:=bt -r __ns:=/r1 -e /secure --ros-args --params-file "+file+" -p b:=2 -r /tf:=tf")
	assert.Equal(t, []string{"run", "--distro", "jazzy"}, args.Rest)
	assert.Equal(t, ros.Identity{Name: "bt", Namespace: "/r1", Enclave: "/secure"}, args.Identity)
	assert.Equal(t, []ros.Remap{{From: "/tf", To: "tf"}}, args.Remaps)
	assert.Equal(t, slog.LevelWarn, args.LogLevel)
	assert.False(t, args.Rosout)
	values := args.Params.For("/r1/bt")
	assert.Equal(t, "1 2", values["a"].Text()+" "+values["b"].Text())
}

func TestRulesForOneNode(t *testing.T) {
	args := parse(t, "--ros-args -r other:__node:=x -r nav:__name:=bt -r __node:=late -r nav:__ns:=/old -r bt:__ns:=/r1 "+
		"-r nav:a:=b -r bt:rostopic://c:=d -r rosservice:///e:=f --log-level r1:=debug --log-level other:=fatal --log-level error")
	assert.Equal(t, "r1.bt", args.LoggerName())
	assert.Equal(t, []ros.Remap{{Kind: ros.TopicName, From: "c", To: "d"}, {Kind: ros.ServiceName, From: "/e", To: "f"}}, args.Remaps)
	assert.Equal(t, slog.LevelDebug, args.LogLevel)
}

func TestMistakesAreNamed(t *testing.T) {
	for line, want := range map[string]string{
		"-p":                      "-p needs a value",
		"-r -- a:=b":              "-r needs a value",
		"a:=1":                    "put -p before a parameter",
		"--param-file x":          `did you mean "--params-file"?`,
		"--distro jazzy":          "end the ROS arguments with --",
		"-r a=b":                  "write from:=to",
		"-p a=b":                  "write name:=value",
		"-r __ns:=r1":             "must start with /",
		"-e a;b":                  "not an enclave",
		"--log-level loud":        "not a log level",
		"--params-file none.yaml": "none.yaml: no such file",
	} {
		_, err := rosargs.Parse(strings.Fields("--ros-args "+line), "nav")
		assert.ErrorContains(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("run --ros-args -r nav:rostopic://a:=b -r __ns:=/r -p n:x:=[1,2.0] --log-level r:=debug -e /e -- rest")
	f.Fuzz(func(t *testing.T, line string) {
		if strings.Contains(line, "--params-file") {
			t.Skip("would read the machine's files")
		}
		argv := strings.Split(line, " ")
		ours, theirs := rosargs.Split(argv)
		require.Len(t, argv, len(ours)+len(theirs))
		whole, err := rosargs.Parse(argv, "nav")
		part, partErr := rosargs.Parse(theirs, "nav")
		require.Equal(t, err, partErr)
		if err == nil {
			require.Equal(t, ours, whole.Rest)
			require.Empty(t, part.Rest)
			require.Equal(t, whole.Identity, part.Identity)
			require.Equal(t, whole.Remaps, part.Remaps)
		}
	})
}
