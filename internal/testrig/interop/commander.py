"""Drives with nav2_simple_commander to the first X Y given, then through the others."""

import sys

from geometry_msgs.msg import PoseStamped
from nav2_msgs.action import NavigateThroughPoses
from nav2_simple_commander.robot_navigator import BasicNavigator
import rclpy


def place(x, y):
    pose = PoseStamped()
    pose.header.frame_id = 'map'
    pose.pose.position.x, pose.pose.position.y = float(x), float(y)
    return pose


def report(commander, what):
    while not commander.isTaskComplete():
        pass
    print(what, commander.getResult().name, 'after', commander.getFeedback().number_of_recoveries, 'recoveries')


rclpy.init()
first, *others = map(place, sys.argv[1::2], sys.argv[2::2])
nav = BasicNavigator()
nav.waitUntilNav2Active(localizer='map_server')  # for amcl it would set the initial pose anew
nav.goToPose(first)
report(nav, 'goToPose')
poses = NavigateThroughPoses.Goal().poses  # a list, and from Kilted on a nav_msgs/Goals
getattr(poses, 'goals', poses).extend(others)
nav.goThroughPoses(poses)
report(nav, 'goThroughPoses')
