cmake_minimum_required(VERSION 3.16)
project(btnav LANGUAGES C)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)

include(cmake/navigator.cmake)
btnav_add_navigator(ros/rclgo/cmd/navigator)
add_subdirectory(plugin_host)

install(FILES launch/bringup_launch.py launch/navigation_launch.py launch/navigator_launch.py
  DESTINATION share/${PROJECT_NAME}/launch)
install(FILES config/navigator.yaml config/as_designed.yaml DESTINATION share/${PROJECT_NAME}/config)
install(DIRECTORY config/behavior_trees DESTINATION share/${PROJECT_NAME})
ament_python_install_module(launch/btnav_swap.py)

ament_package(CONFIG_EXTRAS cmake/btnav-extras.cmake.in)
