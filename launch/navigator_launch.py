"""The navigator alone, for a launch file that starts the rest of Nav2 itself."""

import os

from ament_index_python.packages import get_package_share_directory
from btnav_swap import navigator_argument, navigator_process
from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, OpaqueFunction
from launch.conditions import IfCondition
from launch_ros.descriptions import ParameterFile
from nav2_common.launch import RewrittenYaml


def start_navigator(context):
    settings = context.launch_configurations
    # Absolute, so that a namespace which the including file has also pushed counts once.
    namespace = (settings['namespace'] or settings.get('ros_namespace', '')).strip('/')
    overrides = {name: IfCondition(settings[name]).evaluate(context)
                 for name in ('use_sim_time', 'autostart_node') if settings[name]}
    nested = RewrittenYaml(source_file=settings['params_file'], root_key=namespace, param_rewrites={})
    return [navigator_process(
        context, name='bt_navigator', namespace='/' + namespace,
        parameters=[ParameterFile(nested, allow_substs=True), overrides],
        remappings=[('/' + topic, topic) for topic in ('tf', 'tf_static')])]


def generate_launch_description():
    shipped = os.path.join(get_package_share_directory('btnav'), 'config', 'navigator.yaml')
    arguments = [
        ('namespace', '', "The robot's namespace"),
        ('params_file', shipped, "The robot's whole Nav2 parameter file"),
        ('use_sim_time', '', 'Whether to follow /clock; empty leaves it to the parameter file'),
        # Not `autostart`, which is inherited from a Nav2 launch file and there means the manager.
        ('autostart_node', '', 'True activates the navigator without a lifecycle manager'),
        ('use_respawn', 'false', 'Whether to start the navigator again if it dies'),
        ('log_level', 'info', 'debug, info, warn, error or fatal'),
    ]
    return LaunchDescription([
        navigator_argument(),
        *(DeclareLaunchArgument(name, default_value=default, description=text)
          for name, default, text in arguments),
        OpaqueFunction(function=start_navigator),
    ])
