package navigator

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt"
	"btnav/internal/lifecycle"
	"btnav/internal/sharedtest"
	"btnav/msgs"
	"btnav/ros"
	"btnav/ros/membus"
	"btnav/ros/params"
)

// sources reads the table beside a corpus: for each file, its columns by name.
func sources(t *testing.T, corpus string) (dir string, rows []map[string]string) {
	dir = sharedtest.Path(t, "corpus/"+corpus)
	data, err := os.ReadFile(filepath.Join(dir, "SOURCES.tsv"))
	require.NoError(t, err)
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, cell := range strings.Split(line, "\t") {
			row[strings.Split(lines[0], "\t")[i]] = cell
		}
		rows = append(rows, row)
	}
	require.NotEmpty(t, rows)
	return dir, rows
}

// install makes a folder the share folder of a ROS package.
func install(t *testing.T, name, share string) {
	prefix := t.TempDir()
	index := filepath.Join(prefix, "share/ament_index/resource_index/packages")
	require.NoError(t, os.MkdirAll(index, 0o700))
	writeFile(t, filepath.Join(index, name), "")
	require.NoError(t, os.Symlink(share, filepath.Join(prefix, "share", name)))
	t.Setenv("AMENT_PREFIX_PATH", prefix)
}

func TestTreesOfRealRobotsLoadOrListTheirOwnNodes(t *testing.T) {
	dir, rows := sources(t, "trees")
	install(t, "cabot_bt", filepath.Join(dir, "cabot_bt"))
	for _, row := range rows {
		t.Run(row["file"], func(t *testing.T) {
			path := filepath.Join(dir, row["file"])
			r := newRig(t, section("default_nav_to_pose_bt_xml: "+path))
			require.NoError(t, r.trigger(lifecycle.Configure))
			err := r.trigger(lifecycle.Activate)
			if row["custom_node_ids"] == "-" {
				assert.NoError(t, err)
				return
			}
			unknown, ok := errors.AsType[*bt.UnknownNodesError](err)
			require.True(t, ok, "%v", err)
			var ids []string
			for _, node := range unknown.Nodes {
				ids = append(ids, node.ID)
				assert.ErrorContains(t, err, node.ID)
			}
			if custom := strings.Split(row["custom_node_ids"], ","); strings.Contains(row["features"], "include") {
				assert.Subset(t, ids, custom, "the table leaves out the included file's")
			} else {
				assert.ElementsMatch(t, custom, ids)
			}
			assert.ErrorContains(t, err, "declare such a node in a file, or write it in Go")
		})
	}
}

func TestParameterFilesOfRealRobotsConfigureTheNode(t *testing.T) {
	dir, rows := sources(t, "params")
	namespaces := map[string]string{"mep3__nav2_params_big.yaml": "/big", "sar_with_turtlebot3_ros2__nav2_params_robot1.yaml": "/robot1"}
	for _, row := range rows {
		t.Run(row["file"], func(t *testing.T) {
			var file params.Sources
			require.NoError(t, file.AddFile(filepath.Join(dir, row["file"])))
			bus := membus.New()
			node, err := ros.NewNode(bus.Dial, ros.Config{Identity: ros.Identity{Name: NodeName, Namespace: namespaces[row["file"]], Distro: msgs.Jazzy}})
			require.NoError(t, err)
			r := &rig{TB: t, bus: bus}
			r.nav, err = New(node, Config{Params: &file})
			require.NoError(t, err)
			require.NoError(t, r.trigger(lifecycle.Configure))
			frame, _ := file.For(node.FullName())["robot_base_frame"].Str()
			assert.Equal(t, frame, r.nav.env.BaseFrame, "the file's section is the one in use")
		})
	}
}
