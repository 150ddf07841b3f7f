"""Runs a launch description with btnav wherever it would start Nav2's bt_navigator.

Nav2's launch files have no argument that leaves the navigator out. Instead of restating them for
each distro, they run as installed, and the navigator is exchanged at the moment it would start.
It so gets the very namespace, parameters and remappings that the stock one would have had.
"""

import os

from ament_index_python.packages import get_package_share_directory
from launch import LaunchDescription, LaunchDescriptionEntity
from launch.actions import (
    DeclareLaunchArgument, GroupAction, IncludeLaunchDescription, OpaqueFunction)
from launch.launch_description_sources import get_launch_description_from_python_launch_file
from launch.substitutions import LaunchConfiguration, TextSubstitution
from launch.utilities import normalize_to_list_of_substitutions, perform_substitutions
from launch_ros.actions import LoadComposableNodes, Node
from launch_ros.substitutions import ExecutableInPackage

STOCK_PACKAGE = 'nav2_bt_navigator'
RESPAWN_DELAY = 2.0

# launch_ros offers no way to read this list.
_COMPONENTS = '_LoadComposableNodes__composable_node_descriptions'
_HOLDERS = (LaunchDescription, IncludeLaunchDescription, GroupAction, OpaqueFunction)


def navigator_argument():
    return DeclareLaunchArgument(
        'navigator', default_value='btnav',
        description="btnav, stock for Nav2's own, or the path of your own build of btnav")


def chosen_program(context):
    """Return the path of the program that the argument `navigator` names."""
    choice = context.launch_configurations['navigator']
    if choice == 'btnav':
        return ExecutableInPackage(package='btnav', executable='navigator').perform(context)
    if choice == 'stock':
        return ExecutableInPackage(package=STOCK_PACKAGE, executable='bt_navigator').perform(context)
    if os.path.isfile(choice) and os.access(choice, os.X_OK):
        return os.path.abspath(choice)
    raise RuntimeError(f'navigator:={choice} is not btnav, stock or the path of a program')


def navigator_process(context, **node_arguments):
    """Return the chosen navigator as a process, obeying `use_respawn` and `log_level`."""
    settings = context.launch_configurations
    return Node(
        executable=chosen_program(context),
        output='screen',
        respawn=settings.get('use_respawn', '').lower() in ('true', '1'),
        respawn_delay=RESPAWN_DELAY,
        ros_arguments=['--log-level', settings.get('log_level', 'info')],
        **node_arguments)


def with_btnav(description):
    """Return a launch description, include or group with btnav in place of bt_navigator."""
    return LaunchDescription([navigator_argument(), _Swap(description)])


def nav2_launch_file(name):
    """Return one of nav2_bringup's launch files, with all its arguments, and btnav in it."""
    path = os.path.join(get_package_share_directory('nav2_bringup'), 'launch', name)
    return with_btnav(get_launch_description_from_python_launch_file(path))


def _text(context, value):
    return perform_substitutions(context, normalize_to_list_of_substitutions(value or ''))


class _Swap(LaunchDescriptionEntity):
    """The top of a description in which the navigator is exchanged."""

    def __init__(self, entity):
        self._entity = entity
        self._swapped = False

    def describe_sub_entities(self):
        return [self._entity]

    def visit(self, context):
        if LaunchConfiguration('navigator').perform(context) == 'stock':
            return [self._entity]
        chosen_program(context)  # a wrong choice fails before anything has started
        return [_Watched(self._entity, self), OpaqueFunction(function=self._confirm)]

    def _confirm(self, _context):
        if not self._swapped:
            raise RuntimeError(
                f'btnav found no node of {STOCK_PACKAGE} to replace in this launch description. '
                "If it starts one later, take that out and include btnav's navigator_launch.py")

    def exchange(self, context, entity):
        """Return what is to run in place of an entity."""
        if isinstance(entity, Node) and _text(context, entity.node_package) == STOCK_PACKAGE:
            entity.cmd[0] = [TextSubstitution(text=chosen_program(context))]
            self._swapped = True
        elif isinstance(entity, LoadComposableNodes):
            return self._take_out_of_container(context, entity)
        return [entity]

    def _take_out_of_container(self, context, loader):
        others, processes = [], []
        for component in getattr(loader, _COMPONENTS):
            if _text(context, component.package) != STOCK_PACKAGE:
                others.append(component)
                continue
            self._swapped = True
            processes.append(navigator_process(
                context, name=component.node_name, namespace=component.node_namespace,
                parameters=list(component.parameters or ()), remappings=component.remappings,
                condition=component.condition() if hasattr(component, 'condition') else None))
        setattr(loader, _COMPONENTS, others)
        return [loader, *processes] if others else processes


class _Watched(LaunchDescriptionEntity):
    """An entity that is looked at when its turn comes, and so is all that it yields."""

    def __init__(self, entity, swap):
        self._entity = entity
        self._swap = swap

    def visit(self, context):
        if isinstance(self._entity, _HOLDERS):
            return [_Watched(inner, self._swap) for inner in self._entity.visit(context) or []]
        condition = getattr(self._entity, 'condition', None)
        if condition is not None and not condition.evaluate(context):
            return None
        return self._swap.exchange(context, self._entity)
