"""Gazebo without a window: Nav2's sandbox world and a TurtleBot 3, bridged to ROS."""

import atexit
import os
from pathlib import Path
import tempfile

from ament_index_python.packages import get_package_share_path
from launch import LaunchDescription
from launch.actions import ExecuteProcess, IncludeLaunchDescription, Shutdown
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch_ros.actions import Node
import xacro


def expanded_world(template):
    """Return the path of the world as plain SDF, which is all that Gazebo reads."""
    # A "headless" world leaves out the plugin that a window needs in order to attach later.
    world = xacro.process_file(str(template), mappings={'headless': 'false'})
    descriptor, path = tempfile.mkstemp(suffix='.sdf')
    os.close(descriptor)
    atexit.register(os.remove, path)
    Path(path).write_text(world.toxml())
    return path


def generate_launch_description():
    turtlebot = get_package_share_path('nav2_minimal_tb3_sim')
    world = expanded_world(turtlebot / 'worlds' / 'tb3_sandbox.sdf.xacro')
    description = (turtlebot / 'urdf' / 'turtlebot3_waffle.urdf').read_text()
    return LaunchDescription([
        # First, because it also tells Gazebo where the models are. The pose is AMCL's initial one.
        IncludeLaunchDescription(
            PythonLaunchDescriptionSource(str(turtlebot / 'launch' / 'spawn_tb3.launch.py')),
            launch_arguments={'x_pose': '-2.0', 'y_pose': '-0.5'}.items()),
        ExecuteProcess(
            cmd=['gz', 'sim', '-s', '-r', '--headless-rendering', world],
            output='screen', on_exit=Shutdown()),
        # The acceptance run carries the robot with this.
        Node(
            package='ros_gz_bridge', executable='parameter_bridge', name='set_pose_bridge', output='screen',
            arguments=['/world/default/set_pose@ros_gz_interfaces/srv/SetEntityPose']),
        Node(
            package='robot_state_publisher', executable='robot_state_publisher', output='screen',
            parameters=[{'use_sim_time': True, 'robot_description': description}]),
    ])
