<?xml version="1.0"?>
<package format="3">
  <name>btnav</name>
  <version>0.1.0</version>
  <description>A behavior-tree navigator for ROS 2, in place of Nav2's bt_navigator</description>
  <maintainer email="btnav@example.invalid">The btnav project</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <buildtool_depend>ament_cmake_python</buildtool_depend>
  <!-- On Ubuntu 22.04 this is Go 1.18: install golang-1.22-go too. -->
  <buildtool_depend>golang-go</buildtool_depend>
  <buildtool_export_depend>golang-go</buildtool_export_depend>
  <build_depend>ros_environment</build_depend>

  <depend>rcl</depend>
  <depend>rcl_action</depend>
  <depend>rosidl_typesupport_introspection_c</depend>

  <!-- For the plugin host. -->
  <depend>nav2_behavior_tree</depend>
  <depend>nav2_util</depend>
  <depend>rclcpp</depend>
  <depend>rosidl_typesupport_introspection_cpp</depend>
  <depend>tf2_ros</depend>

  <!-- Type support is loaded by name at run time. -->
  <exec_depend>bond</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>lifecycle_msgs</exec_depend>
  <exec_depend>nav2_msgs</exec_depend>
  <exec_depend>nav_msgs</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>std_srvs</exec_depend>
  <exec_depend>tf2_msgs</exec_depend>

  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>nav2_bringup</exec_depend>
  <exec_depend>nav2_common</exec_depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
