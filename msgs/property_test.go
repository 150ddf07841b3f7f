package msgs_test

import (
	"bytes"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"btnav/msgs"
	"btnav/msgs/dynamic"
)

var distros = []msgs.Distro{msgs.Humble, msgs.Jazzy, msgs.Kilted, msgs.Lyrical}

func TestMain(m *testing.M) {
	// Flags on the command line are parsed later, and win.
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "20") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

// codec is a msgs.Type whose values are reached by reflection.
type codec struct {
	name      string
	distros   msgs.Distros
	goType    reflect.Type
	marshal   func(msgs.Distro, reflect.Value) []byte
	unmarshal func(msgs.Distro, []byte, reflect.Value) error
}

func codecOf[T any](t msgs.Type[T]) codec {
	return codec{t.Name, t.Distros, reflect.TypeFor[T](),
		func(d msgs.Distro, v reflect.Value) []byte { return t.Marshal(d, v.Addr().Interface().(*T)) },
		func(d msgs.Distro, data []byte, v reflect.Value) error {
			return t.Unmarshal(d, data, v.Addr().Interface().(*T))
		},
	}
}

func (c codec) zero() reflect.Value { return reflect.New(c.goType).Elem() }

func (c codec) random(seed uint64) reflect.Value {
	v := c.zero()
	fill(rand.New(rand.NewPCG(seed, 0)), v)
	return v
}

func fill(r *rand.Rand, v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[msgs.Time]() || v.Type() == reflect.TypeFor[msgs.Duration]():
		v.SetInt(r.Int64N(4e18) - 2e18)
	case v.CanInt():
		v.SetInt(int64(r.Uint64()))
	case v.CanUint():
		v.SetUint(r.Uint64())
	case v.CanFloat():
		v.SetFloat([]float64{0, math.Inf(-1), r.Float64(), r.NormFloat64() * 1e30}[r.IntN(4)])
	case v.Kind() == reflect.Bool:
		v.SetBool(r.IntN(2) == 1)
	case v.Kind() == reflect.String:
		v.SetString(strings.Repeat([]string{"m", "map", "é\n", `"a": [#`}[r.IntN(4)], r.IntN(4)))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(r, field)
		}
	default:
		if v.Kind() == reflect.Slice {
			n := r.IntN(4)
			if strings.HasSuffix(v.Type().Elem().Name(), "Range") {
				n = min(n, 1) // the only bounded sequences
			}
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			fill(r, v.Index(i))
		}
	}
}

// forEachType checks a property on random values of every type, in each distro that has it.
func forEachType(t *testing.T, property func(t *rapid.T, c codec, distro msgs.Distro, value reflect.Value)) {
	for _, c := range catalog {
		t.Run(c.name, rapid.MakeCheck(func(t *rapid.T) {
			value := c.random(rapid.Uint64().Draw(t, "seed"))
			for _, distro := range distros {
				if c.distros.Has(distro) {
					property(t, c, distro, value)
				}
			}
		}))
	}
}

func TestRoundTrip(t *testing.T) {
	forEachType(t, func(t *rapid.T, c codec, distro msgs.Distro, value reflect.Value) {
		data := c.marshal(distro, value)
		require.Zero(t, len(data)%4)
		input := bytes.Clone(data)
		fresh, used := c.zero(), c.random(7)
		require.NoError(t, c.unmarshal(distro, input, fresh))
		require.NoError(t, c.unmarshal(distro, input, used))
		clear(input)
		require.Equal(t, data, c.marshal(distro, fresh), "with the input gone")
		require.Equal(t, fmt.Sprint(fresh), fmt.Sprint(used), "a used value keeps nothing of its past")

		// Up to 3 bytes at the end may be padding.
		cut := rapid.IntRange(0, len(data)-4).Draw(t, "cut")
		require.ErrorIs(t, c.unmarshal(distro, data[:cut], used), msgs.ErrShort)
	})
}

var resolvers = func() (all [msgs.Lyrical + 1]*dynamic.Resolver) {
	for _, distro := range distros {
		all[distro] = dynamic.NewResolver(distro)
	}
	return all
}()

func (c codec) dynamic(t require.TestingT, distro msgs.Distro) *dynamic.Message {
	whole, part, _ := strings.Cut(c.name[strings.Index(c.name, "/"):], "_")
	whole = c.name[:strings.Index(c.name, "/")] + whole
	switch part {
	case "":
		message, err := resolvers[distro].Message(whole)
		require.NoError(t, err)
		return message
	case "Request", "Response":
		service, err := resolvers[distro].Service(whole)
		require.NoError(t, err)
		return map[string]*dynamic.Message{"Request": service.Request, "Response": service.Response}[part]
	}
	action, err := resolvers[distro].Action(whole)
	require.NoError(t, err)
	return map[string]*dynamic.Message{"Goal": action.Goal, "Result": action.Result, "Feedback": action.Feedback}[part]
}

func TestDynamicAgreesWithGenerated(t *testing.T) {
	forEachType(t, func(t *rapid.T, c codec, distro msgs.Distro, value reflect.Value) {
		data := c.marshal(distro, value)
		message := c.dynamic(t, distro)
		var decoded, parsed dynamic.Value
		require.NoError(t, message.Type.Unmarshal(distro, data, &decoded))
		require.Equal(t, data, message.Type.Marshal(distro, &decoded))

		whole, err := message.Field("")
		require.NoError(t, err)
		text, _ := whole.Text(&decoded)
		require.NoError(t, whole.Set(&parsed, text))
		require.Equal(t, data, message.Type.Marshal(distro, &parsed), text)

		if value.Kind() == reflect.Struct {
			requireSameFields(t, message, &decoded, value)
		}
	})
}

// requireSameFields compares primitives by ROS name, which shows that each Go field carries the one that its tag says.
func requireSameFields(t *rapid.T, message *dynamic.Message, decoded *dynamic.Value, value reflect.Value) {
	for goField, want := range value.Fields() {
		field, err := message.Field(goField.Tag.Get("json"))
		if err != nil || field.Kind() > dynamic.KindText || field.Kind() == dynamic.KindTime {
			continue // the distro lacks it, or it is checked as a type of its own
		}
		got, _ := field.Text(decoded)
		require.Equal(t, fmt.Sprint(want), got, field.Path())
	}
}

func FuzzCDR(f *testing.F) {
	for i, c := range catalog {
		f.Add(uint16(i), uint8(i), c.marshal(distros[i%len(distros)], c.random(uint64(i))))
	}
	f.Fuzz(func(t *testing.T, typeIndex uint16, distroIndex uint8, data []byte) {
		c, distro := catalog[int(typeIndex)%len(catalog)], distros[int(distroIndex)%len(distros)]
		value := c.zero()
		err := c.unmarshal(distro, data, value)
		if !c.distros.Has(distro) {
			return
		}
		message := c.dynamic(t, distro)
		var decoded dynamic.Value
		require.Equal(t, err == nil, message.Type.Unmarshal(distro, data, &decoded) == nil)
		if err == nil {
			again := c.zero()
			require.NoError(t, c.unmarshal(distro, message.Type.Marshal(distro, &decoded), again))
			require.Equal(t, c.marshal(distro, value), c.marshal(distro, again))
		}
	})
}
