cmake_minimum_required(VERSION 3.16)
project(gonodes LANGUAGES C)

find_package(ament_cmake REQUIRED)
find_package(btnav REQUIRED)

btnav_add_navigator(.)
install(FILES tree.xml DESTINATION share/${PROJECT_NAME})

ament_package()
