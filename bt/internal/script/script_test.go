package script_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"btnav/bt/internal/script"
)

type variable struct{ value script.Value }

func (v *variable) Load() (script.Value, error) {
	if v.value.Kind() == script.KindEmpty {
		return v.value, errors.New("unset")
	}
	return v.value, nil
}

func (v *variable) Store(value script.Value, _ bool) error {
	v.value = value
	return nil
}

func (v *variable) Copy(from script.Variable, _ bool) (err error) {
	v.value, err = from.Load()
	return err
}

type env map[string]*variable

func (env) Enum(name string) (int64, bool) { return 7, name == "SEVEN" }

func (e env) Variable(name string) script.Variable {
	if e[name] == nil {
		e[name] = &variable{}
	}
	return e[name]
}

func run(source string) (script.Value, error) {
	program, err := script.Compile(source, env{})
	if err != nil {
		return script.Value{}, err
	}
	return program.Run()
}

func TestValues(t *testing.T) {
	yes, no := script.Bool(true), script.Bool(false)
	for source, want := range map[string]script.Value{
		"0x1F": script.Int(31), "1.5e-1": script.Real(0.15), "7/2": script.Real(3.5), "1+2*3-4": script.Real(3),
		"-(1+2)": script.Real(-3), "~0": script.Real(-1), "!5": no, "1|2^7&5": script.Real(6), "3&1==1": yes,
		"1<2<3": yes, "3>2>2": no, "2<1<missing": no, "0.1+0.2==0.3": yes, "1<=1": yes, "1!=1.00000001": no,
		"'a'<'b'": yes, "'7'==SEVEN": yes, "'SEVEN'==7": yes, "'true'==1": yes, "false||1&&0": no,
		"'a'+'b'": script.Text("ab"), "'a'..1": script.Text("a1"), "'a'..1.5": script.Text("a1.500000"), "1..2": {},
		"0 ? missing : '2' ? 3 : 4": script.Int(3), "a:=b:=2; a*=b; a": script.Real(4), "a:='x' a+='y'; b:=a;": script.Text("xy"),
		"false && (a:=1); a": script.Int(1),
	} {
		got, err := run(source)
		require.NoError(t, err, source)
		assert.Equal(t, want, got, source)
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		" ": "empty", "1.": "unexpected '.'", ".5": "unexpected '.'", "5%2": "unexpected '%'", "3m": "not a number",
		"'a": "never closed", "(1": `expected ")"`, "1:=2": "only a blackboard key", "SEVEN=1": "only a blackboard key",
		"'a'*2": "not a number", "'a'==1": "not a number", "1.5&1": "whole numbers", "2&&1": "neither true nor false",
		"-1.0||0": "neither true nor false", "'a'&&1": "only a number", "missing": "unset", "a:=1..2": "no value to assign",
		strings.Repeat("!", 200) + "1":          "limit of 128",
		strings.Repeat("1+", 40_000):            "limit of 64 KiB",
		"a:='x';" + strings.Repeat("a+=a;", 20): "limit of 64 KiB",
	} {
		_, err := run(source)
		assert.ErrorContains(t, err, want, "%.40s", source)
	}
}

func TestReadsAndWrites(t *testing.T) {
	program, err := script.Compile("a := b + SEVEN; c += @d; b", env{})
	require.NoError(t, err)
	assert.Equal(t, []string{"@d", "b", "c"}, program.Reads)
	assert.Equal(t, []string{"a", "c"}, program.Writes)
}

func FuzzScript(f *testing.F) {
	for _, seed := range []string{"a:=1; a+=2*-a", "'a'..1e3<0x1F?~1:!(2|3)", "(a):=b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		first, err := run(source)
		if err == nil {
			padded, err := run(" " + source + " ;")
			require.NoError(t, err)
			require.Equal(t, first, padded)
		}
	})
}
