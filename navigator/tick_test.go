package navigator

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// following returns a rig whose default tree is between two replans. Time stands still from
// there, so a tick sends nothing.
func following(tb testing.TB) *rig {
	r := activeRig(tb)
	r.send("")
	r.bus.Run(2 * time.Second)
	calls := len(r.callsTo("follow_path", 0))
	r.until(func() bool { return len(r.callsTo("follow_path", 0)) > calls })
	r.bus.Run(100 * time.Millisecond)
	return r
}

func TestQuietTickAllocatesNothing(t *testing.T) {
	r := following(t)
	assert.Zero(t, testing.AllocsPerRun(100, func() { r.nav.tick(false) }))
	assert.Equal(t, ModeNavigating, r.nav.Mode())
}

// BenchmarkTickNavigator is the navigator's whole tick: streams, tree and outbox.
func BenchmarkTickNavigator(b *testing.B) {
	r := following(b)
	b.ReportAllocs()
	for b.Loop() {
		r.nav.tick(false)
	}
}

// BenchmarkTickDefaultTree is the tree alone.
func BenchmarkTickDefaultTree(b *testing.B) {
	r := following(b)
	tree, now := r.nav.running.tree, r.nav.env.Localization.Now()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := tree.Tick(now); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLoadDefaultTree(b *testing.B) {
	nav := activeRig(b).nav
	source := nav.treeSource(nav.kinds[0], "")
	b.ReportAllocs()
	for b.Loop() {
		if _, err := source.Load(nav.registry); err != nil {
			b.Fatal(err)
		}
	}
}
