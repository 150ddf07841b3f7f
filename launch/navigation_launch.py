"""Nav2 without map or localization, and btnav as the navigator. It takes nav2_bringup's arguments."""

from btnav_swap import nav2_launch_file


def generate_launch_description():
    return nav2_launch_file('navigation_launch.py')
