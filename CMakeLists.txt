cmake_minimum_required(VERSION 3.16)
project(btnav LANGUAGES C)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)

# From 1.21 on, Go fetches the release that go.mod names by itself.
set(go_advice "btnav needs Go 1.21 or newer on PATH: see https://go.dev/doc/install")
find_program(GO go PATHS /usr/local/go/bin)
if(NOT GO)
  message(FATAL_ERROR "${go_advice}")
endif()
execute_process(COMMAND "${GO}" version OUTPUT_VARIABLE go_version WORKING_DIRECTORY "${CMAKE_BINARY_DIR}")
if(go_version MATCHES "go([0-9]+\\.[0-9]+)" AND CMAKE_MATCH_1 VERSION_LESS 1.21)
  set(found "${GO}")
  unset(GO CACHE)
  message(FATAL_ERROR "${found} is Go ${CMAKE_MATCH_1}; ${go_advice}")
endif()

# Go knows what is out of date, so it is asked at every build. It sees the caller's environment,
# GOWORK and GOFLAGS included.
set(program "${CMAKE_CURRENT_BINARY_DIR}/bin/navigator")
add_custom_target(navigator ALL
  COMMAND sh -c [[flags=$(sh cgo-flags.sh) && eval "$flags" && CGO_ENABLED=1 "$0" build -buildvcs=false -o "$1" ./cmd/navigator]]
    "${GO}" "${program}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/ros/rclgo"
  BYPRODUCTS "${program}"
  COMMENT "Building the navigator with Go"
  VERBATIM)

install(PROGRAMS "${program}" DESTINATION lib/${PROJECT_NAME})
install(FILES launch/bringup_launch.py launch/navigation_launch.py launch/navigator_launch.py
  DESTINATION share/${PROJECT_NAME}/launch)
install(FILES config/navigator.yaml DESTINATION share/${PROJECT_NAME}/config)
install(DIRECTORY config/behavior_trees DESTINATION share/${PROJECT_NAME})
ament_python_install_module(launch/btnav_swap.py)

ament_package()
