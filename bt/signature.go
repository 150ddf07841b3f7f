package bt

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// HookChecker is a part that nodes embed, and that calls optional methods of theirs. Register
// calls it on a zero value, and refuses the node if it returns an error.
type HookChecker interface {
	CheckHooks(node reflect.Type) error
}

// CheckHook takes the results of MethodByName. A method that is there but is no F would never be called.
func CheckHook[F any](method reflect.Method, present bool) error {
	want := reflect.TypeFor[F]()
	if !present || slices.Equal(slices.Collect(method.Type.Ins())[1:], slices.Collect(want.Ins())) &&
		slices.Equal(slices.Collect(method.Type.Outs()), slices.Collect(want.Outs())) {
		return nil
	}
	return fmt.Errorf("its method %s would never be called: it must be a %s", method.Name, want)
}

func checkHooks(node reflect.Type) error {
	err := errors.Join(
		CheckHook[func(*Node)](node.MethodByName("Halt")),
		CheckHook[func(*Node)](node.MethodByName("Restart")),
		CheckHook[func(*Node) error](node.MethodByName("Init")),
	)
	if node.Kind() == reflect.Pointer && !embedsPointer(node.Elem()) {
		if checker, ok := reflect.TypeAssert[HookChecker](reflect.New(node.Elem())); ok {
			err = errors.Join(err, checker.CheckHooks(node))
		}
	}
	return err
}

// embedsPointer reports whether a method of the zero value may go through nil.
func embedsPointer(typ reflect.Type) bool {
	return typ.Kind() == reflect.Struct && slices.ContainsFunc(reflect.VisibleFields(typ), func(field reflect.StructField) bool {
		kind := field.Type.Kind()
		return field.Anonymous && (kind == reflect.Pointer || kind == reflect.Interface) && field.Type.Implements(reflect.TypeFor[HookChecker]())
	})
}
