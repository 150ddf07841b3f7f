cmake_minimum_required(VERSION 3.16)
project(btnav_test_plugins LANGUAGES C CXX)

find_package(ament_cmake REQUIRED)
set(dependencies nav2_behavior_tree nav2_msgs nav2_util rclcpp_action std_msgs tf2_ros)
foreach(dependency ${dependencies})
  find_package(${dependency} REQUIRED)
endforeach()

add_library(btnav_test_plugins SHARED nodes.cpp)
target_compile_features(btnav_test_plugins PRIVATE cxx_std_17)
target_compile_definitions(btnav_test_plugins PRIVATE BT_PLUGIN_EXPORT)
if(behaviortree_cpp_v3_FOUND)
  target_compile_definitions(btnav_test_plugins PRIVATE BTCPP_3)
  list(APPEND dependencies behaviortree_cpp_v3)
else()
  list(APPEND dependencies behaviortree_cpp)
endif()
ament_target_dependencies(btnav_test_plugins ${dependencies})

# This one needs a library that is not there, as one from another distro would.
file(WRITE ${CMAKE_BINARY_DIR}/foreign.c "int of_another_distro(void); int use(void) { return of_another_distro(); }")
file(WRITE ${CMAKE_BINARY_DIR}/other.c "int of_another_distro(void) { return 0; }")
add_library(of_another_distro SHARED ${CMAKE_BINARY_DIR}/other.c)
add_library(btnav_foreign_plugin SHARED ${CMAKE_BINARY_DIR}/foreign.c)
target_link_libraries(btnav_foreign_plugin of_another_distro)

install(TARGETS btnav_test_plugins btnav_foreign_plugin DESTINATION lib)
ament_package()
