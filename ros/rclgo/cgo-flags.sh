#!/bin/sh
# Prints the cgo flags for the sourced ROS 2 install.
#
#   eval "$(./cgo-flags.sh)"       exports CGO_CFLAGS and CGO_LDFLAGS
#   ./cgo-flags.sh cflags          prints one of the two
#   ./cgo-flags.sh ldflags
set -eu

fail() {
	echo "cgo-flags.sh: $1" >&2
	exit 1
}

[ -n "${AMENT_PREFIX_PATH:-}" ] && [ -n "${ROS_DISTRO:-}" ] ||
	fail "no ROS 2 install is sourced: run 'source /opt/ros/<distro>/setup.bash' first"

packages="rcl rcl_action rcl_yaml_param_parser rcutils rmw rmw_implementation rosidl_runtime_c
	rosidl_typesupport_c rosidl_typesupport_interface rosidl_typesupport_introspection_c
	action_msgs builtin_interfaces unique_identifier_msgs"
[ "$ROS_DISTRO" = humble ] ||
	packages="$packages rosidl_dynamic_typesupport service_msgs type_description_interfaces"

# prefix_of prints the first prefix that has a package, so that an overlay wins.
prefix_of() (
	IFS=:
	for prefix in $AMENT_PREFIX_PATH; do
		if [ -e "$prefix/share/ament_index/resource_index/packages/$1" ]; then
			echo "$prefix"
			exit
		fi
	done
	fail "the package $1 is missing: install ros-$ROS_DISTRO-$(echo "$1" | tr _ -)"
)

compat=$(cd "$(dirname "$0")" && pwd)/compat
cflags="-O2 -g -DBTNAV_ROS_DISTRO=$ROS_DISTRO -Wno-deprecated-declarations"
case "$ROS_DISTRO" in
humble | jazzy) ;;
*) cflags="$cflags \"-I$compat\"" ;;
esac
ldflags=""

# A ROS with one middleware has no librmw_implementation, which rclgo links by name. That
# middleware takes its place, and an empty library satisfies the name.
prefix=$(prefix_of rmw_implementation)
if [ ! -e "$prefix/lib/librmw_implementation.so" ]; then
	middleware=$(sed -n 's/^ *find_package("\(rmw_[a-z_]*\)" REQUIRED)$/\1/p' "$prefix/share/rmw_implementation/cmake/rmw_implementation-extras.cmake")
	[ -n "$middleware" ] || fail "$prefix has no librmw_implementation.so, and names no middleware in its place"
	packages="$packages $middleware"
	ldflags="\"-L$compat/one-middleware\" -l$middleware"
fi

for package in $packages; do
	prefix=$(prefix_of "$package")
	cflags="$cflags \"-I$prefix/include/$package\""
	library="\"-L$prefix/lib\" \"-Wl,-rpath,$prefix/lib\""
	case "$ldflags" in
	*"$library"*) ;;
	*) ldflags="${ldflags:+$ldflags }$library" ;;
	esac
done

export_line() {
	printf "export %s='%s'\n" "$1" "$(printf %s "$2" | sed "s/'/'\\\\''/g")"
}

case "${1:-}" in
cflags) printf '%s\n' "$cflags" ;;
ldflags) printf '%s\n' "$ldflags" ;;
"")
	export_line CGO_CFLAGS "$cflags"
	export_line CGO_LDFLAGS "$ldflags"
	;;
*) fail "usage: cgo-flags.sh [cflags|ldflags]" ;;
esac
