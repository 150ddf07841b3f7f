<?xml version="1.0"?>
<package format="3">
  <name>btnav_test_plugins</name>
  <version>0.0.0</version>
  <description>Behavior tree plugins for btnav's tests, written as a user of Nav2 would</description>
  <maintainer email="btnav@example.invalid">The btnav project</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <depend>nav2_behavior_tree</depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
