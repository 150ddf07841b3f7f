//go:build dds

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/ros/transporttest"
)

const planAndFollow = `<root BTCPP_format="4"><BehaviorTree ID="Main"><Sequence>
	<ComputePathToPose goal="{goal}" path="{path}"/>
	<FollowPath path="{path}"/>
</Sequence></BehaviorTree></root>`

func runBench(t *testing.T, args ...string) (string, error) {
	transporttest.Loopback(t) // the command confines itself too; this restores the environment afterwards
	var output bytes.Buffer
	command := newCommand()
	command.SetArgs(args)
	command.SetOut(&output)
	command.SetErr(&output)
	err := command.ExecuteContext(t.Context())
	return output.String(), err
}

// benchOurs measures the dds build for one round.
func benchOurs(t *testing.T, flags ...string) string {
	program := filepath.Join(t.TempDir(), "navigator")
	built, err := exec.Command("go", "build", "-tags", "dds", "-o", program, "btnav/cmd/navigator").CombinedOutput()
	require.NoError(t, err, string(built))
	tree := filepath.Join(t.TempDir(), "tree.xml")
	require.NoError(t, os.WriteFile(tree, []byte(planAndFollow), 0o600))
	output, err := runBench(t, append(flags, "--rounds", "1", "--window", "100ms", "--tree", tree, "ours="+strconv.Quote(program))...)
	require.NoError(t, err, output)
	return output
}

func TestMeasuresEveryRowOfARealNavigator(t *testing.T) {
	output := benchOurs(t, "--goals", "2")
	for _, row := range rows {
		assert.Contains(t, output, row.label)
	}
}

// The paths of these goals come to 82 MiB.
func TestPathsSentInQuickSuccessionDoNotPileUp(t *testing.T) {
	_, rest, _ := strings.Cut(benchOurs(t, "--goals", "120", "--poses", "10000"), "after those goals, MiB")
	var readings, mebibytes float64
	_, err := fmt.Sscan(rest, &readings, &mebibytes)
	require.NoError(t, err)
	assert.Less(t, mebibytes, 60.0)
}

func TestANavigatorThatExitsIsReportedWithItsOutput(t *testing.T) {
	_, err := runBench(t, "broken=echo no licence")
	assert.ErrorContains(t, err, "broken: it exited; its output ends:\nno licence")
}

func TestTableHasMediansSpreadsAndRatios(t *testing.T) {
	slow, quick := &contender{name: "slow"}, &contender{name: "quick"}
	slow.readings[startToActive], quick.readings[startToActive] = []float64{50, 30, 1000, 40}, []float64{9, 8, 10, 9}
	var output bytes.Buffer
	require.NoError(t, printTable(&output, []*contender{slow, quick}))
	assert.Contains(t, output.String(), "Process start → active, ms  4  45 (30–1000)  9 (8–10)  0.200\n")
}
