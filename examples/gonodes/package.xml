<?xml version="1.0"?>
<package format="3">
  <name>gonodes</name>
  <version>0.1.0</version>
  <description>The btnav navigator with nodes of its own in Go</description>
  <maintainer email="btnav@example.invalid">The btnav project</maintainer>
  <license>Apache-2.0</license>

  <buildtool_depend>ament_cmake</buildtool_depend>
  <depend>btnav</depend>
  <exec_depend>inspection_msgs</exec_depend>

  <export>
    <build_type>ament_cmake</build_type>
  </export>
</package>
