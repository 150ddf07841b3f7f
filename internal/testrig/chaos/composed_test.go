package chaos

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"btnav/msgs"
)

// composedTrees is how many trees are made up. Each is meant to end at its goal.
const composedTrees = 240

// composer makes up trees that copy, delay and reorder goals and paths.
type composer struct {
	*rand.Rand
	keys int
}

func (c *composer) one(choices ...string) string { return choices[c.IntN(len(choices))] }

func (c *composer) newKey(kind string) string {
	c.keys++
	return fmt.Sprint(kind, c.keys)
}

func (c *composer) sleep() string { return fmt.Sprintf(`<Sleep msec="%d"/>`, 1+c.IntN(400)) }

// copied returns nodes that hand a value on to a new key, and that key.
func (c *composer) copied(from, kind string) (xml, to string) {
	to = c.newKey(kind)
	ways := []string{
		`<SetBlackboard value="{FROM}" output_key="TO"/>`,
		`<Script code="TO := FROM"/>`,
		`<SubTree ID="Copy" from="{FROM}" to="{TO}"/>`,
	}
	if kind == "path" {
		ways = append(ways,
			`<SmoothPath unsmoothed_path="{FROM}" smoothed_path="{TO}"/>`,
			`<TruncatePath input_path="{FROM}" distance="0" output_path="{TO}"/>`)
	} else {
		ways = append(ways, `<Sequence><ComputePathToPose goal="{FROM}" path="{TO_way}"/><GetPoseFromPath path="{TO_way}" index="-1" pose="{TO}"/></Sequence>`)
	}
	xml = strings.NewReplacer("FROM", from, "TO", to).Replace(c.one(ways...))
	return c.one(xml, xml, xml+c.sleep(), c.sleep()+xml), to
}

func (c *composer) copies(key, kind string) (xml, last string) {
	for last = key; c.IntN(2) == 0 && c.keys < 6; {
		var more string
		more, last = c.copied(last, kind)
		xml += more
	}
	return xml, last
}

func (c *composer) tree() string {
	once, goal := c.copies("goal", "goal")
	each, target := c.copies(goal, "goal")
	plan := each + fmt.Sprintf(`<ComputePathToPose goal="{%s}" path="{plan}"/>`, target)
	handOn, path := c.copies("plan", "path")
	plan += handOn
	if c.IntN(3) == 0 { // it drives the plan before the last, or the first of two
		plan += fmt.Sprintf(`<ForceSuccess><SetBlackboard value="{late}" output_key="older"/></ForceSuccess><SetBlackboard value="{%s}" output_key="late"/>`, path)
		plan, path = `<Repeat num_cycles="2"><Sequence>`+plan+`</Sequence></Repeat>`, "older"
	}
	plan = `<Sequence>` + plan + fmt.Sprintf(`<SetBlackboard value="{%s}" output_key="path"/></Sequence>`, path)
	const follow = `<FollowPath path="{path}"/>`
	drive := c.one(
		`<Sequence>`+plan+follow+`</Sequence>`,
		`<Sequence>`+plan+`<ComputePathToPose goal="{goal}" path="{unused}"/>`+follow+`</Sequence>`,
		`<PipelineSequence><RateController hz="`+c.one("0.5", "2", "20")+`">`+plan+`</RateController>`+follow+`</PipelineSequence>`,
		`<PipelineSequence><GoalUpdatedController>`+plan+`</GoalUpdatedController>`+follow+`</PipelineSequence>`,
	)
	drive = c.one(drive, drive,
		fmt.Sprintf(`<ReactiveFallback><GoalReached goal="{%s}"/>%s</ReactiveFallback>`, c.one("goal", goal), drive),
		`<RecoveryNode number_of_retries="2">`+drive+`<Spin spin_dist="0.2"/></RecoveryNode>`,
	)
	return `<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main"><Sequence>` + once + drive + c.one("", "", c.sleep()) +
		`</Sequence></BehaviorTree><BehaviorTree ID="Copy"><Script code="to := from"/></BehaviorTree></root>`
}

func madeUpTrees(tb testing.TB) (trees []tree) {
	dir := tb.TempDir()
	for i := range uint64(composedTrees) {
		t := tree{path: filepath.Join(dir, fmt.Sprintf("composed_%d.xml", i)), distro: msgs.Humble + msgs.Distro(i%4)}
		t.text = (&composer{Rand: rand.New(rand.NewPCG(i, 1))}).tree()
		check(os.WriteFile(t.path, []byte(t.text), 0o600))
		trees = append(trees, t)
	}
	return trees
}
