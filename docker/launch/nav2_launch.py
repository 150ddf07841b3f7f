"""Nav2 with AMCL on the sandbox map, without a navigator: that has a container of its own."""

from pathlib import Path

from ament_index_python.packages import get_package_share_path
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node, SetParameter

# Executables, which are also the nodes' names, and their packages, in the order of activation.
LOCALIZATION = {
    'map_server': 'nav2_map_server',
    'amcl': 'nav2_amcl',
}
NAVIGATION = {
    'controller_server': 'nav2_controller',
    'smoother_server': 'nav2_smoother',
    'planner_server': 'nav2_planner',
    'behavior_server': 'nav2_behaviors',
    'velocity_smoother': 'nav2_velocity_smoother',
    'collision_monitor': 'nav2_collision_monitor',
    'waypoint_follower': 'nav2_waypoint_follower',
}
# These speak to the wheels only through the velocity smoother and then the collision monitor.
BEFORE_SMOOTHING = ('controller_server', 'behavior_server', 'velocity_smoother')


def managed(manager, servers):
    """Return the servers and the lifecycle manager that activates them."""
    params_file = LaunchConfiguration('params_file')
    nodes = [
        Node(package=package, executable=name, output='screen',
             parameters=[params_file, {'yaml_filename': LaunchConfiguration('map')}]
             if name == 'map_server' else [params_file],
             remappings=[('cmd_vel', 'cmd_vel_nav')] if name in BEFORE_SMOOTHING else [])
        for name, package in servers.items()]
    return [*nodes, Node(
        package='nav2_lifecycle_manager', executable='lifecycle_manager', name=manager,
        output='screen', parameters=[params_file, {'autostart': True, 'node_names': list(servers)}])]


def generate_launch_description():
    params_file = Path(__file__).resolve().parents[1] / 'config' / 'nav2_params.yaml'
    sandbox = get_package_share_path('nav2_bringup') / 'maps' / 'tb3_sandbox.yaml'
    return LaunchDescription([
        DeclareLaunchArgument('params_file', default_value=str(params_file), description="Nav2's parameters"),
        DeclareLaunchArgument('map', default_value=str(sandbox), description="The map's YAML file"),
        SetParameter('use_sim_time', True),
        *managed('lifecycle_manager_localization', LOCALIZATION),
        *managed('lifecycle_manager_navigation', NAVIGATION),
    ])
