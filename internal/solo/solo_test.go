package solo_test

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"btnav/internal/solo"
)

func TestSharingBringsBackTheProcessorsUntilTheLastRelease(t *testing.T) {
	t.Setenv("GOMAXPROCS", "")
	expect := func(alone bool) {
		t.Helper()
		assert.Equal(t, alone, solo.Alone())
		assert.Equal(t, alone, runtime.GOMAXPROCS(0) == 1)
	}
	early := solo.Share()
	end := solo.Begin()
	assert.False(t, solo.Alone())
	early()
	expect(true)
	first, second := solo.Share(), solo.Share()
	first()
	first()
	expect(false)
	second()
	expect(true)
	end()
	expect(false)
}

func TestTheUsersSettingStands(t *testing.T) {
	t.Setenv("GOMAXPROCS", "2")
	defer solo.Begin()()
	assert.False(t, solo.Alone())
}
