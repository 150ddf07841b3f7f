# Gazebo, Nav2 and the navigator; docs/gazebo.md has the details.
#
#   docker compose up                  then open http://localhost:8080
#   docker compose run --rm test       the acceptance run
#   docker compose --profile gui up    with RViz and Gazebo's window
name: btnav

# All services share the network namespace of `gazebo` and talk over its loopback interface, so
# the simulation can neither hear nor command a robot on your network.
x-environment: &environment
  RMW_IMPLEMENTATION: rmw_cyclonedds_cpp
  CYCLONEDDS_URI: file:///opt/btnav/cyclonedds.xml
  ROS_AUTOMATIC_DISCOVERY_RANGE: SYSTEM_DEFAULT
  GZ_IP: 127.0.0.1
  GZ_PARTITION: btnav

x-build: &build
  context: .
  dockerfile: docker/Dockerfile
  args:
    ROS_DISTRO: ${BTNAV_DISTRO:-jazzy}

x-service: &service
  init: true
  stop_signal: SIGINT
  cap_drop: [ALL]
  environment: *environment
  # Folders, not files: an editor that replaces a file would leave its mount behind.
  volumes:
    - ./docker/cyclonedds.xml:/opt/btnav/cyclonedds.xml:ro
    - ./docker/launch:/opt/btnav/launch:ro
    - ${BTNAV_CONFIG:-./docker/config}:/opt/btnav/config:ro
    - ${BTNAV_TREES:-./config/behavior_trees}:/opt/btnav/trees:ro

x-simulation: &simulation
  <<: *service
  build: {<<: *build, target: simulation}

x-navigator: &navigator
  <<: *service
  build: {<<: *build, target: navigator}
  network_mode: service:gazebo

x-window: &window
  <<: *simulation
  profiles: [gui]
  network_mode: service:gazebo
  environment:
    <<: *environment
    DISPLAY: ${DISPLAY:-:0}
    QT_X11_NO_MITSHM: "1"
  volumes:
    - ./docker/cyclonedds.xml:/opt/btnav/cyclonedds.xml:ro
    - /tmp/.X11-unix:/tmp/.X11-unix:ro

x-health: &health
  interval: 15s
  timeout: 30s
  start_period: 3m

x-when-healthy: &when-healthy
  condition: service_healthy
  restart: true

services:
  gazebo:
    <<: *simulation
    command: ros2 launch /opt/btnav/launch/gazebo_launch.py
    ports:
      - 127.0.0.1:${BTNAV_WEB_PORT:-8080}:8080 # the navigator's web view
    healthcheck:
      <<: *health
      # A scan takes the world, the robot, the renderer and the bridge.
      test: [CMD, /ros_entrypoint.sh, timeout, "25", ros2, topic, echo, --no-daemon, --once, --field, header, /scan, sensor_msgs/msg/LaserScan]

  nav2:
    <<: *simulation
    network_mode: service:gazebo
    command: ros2 launch /opt/btnav/launch/nav2_launch.py params_file:=/opt/btnav/config/nav2_params.yaml
    depends_on:
      gazebo: *when-healthy
    healthcheck:
      <<: *health
      test:
        - CMD-SHELL
        - /ros_entrypoint.sh timeout 25 ros2 service call /lifecycle_manager_navigation/is_active std_srvs/srv/Trigger | grep success=True

  navigator:
    <<: *navigator
    # It listens on every interface because a published port does not arrive on loopback.
    command: >
      navigator run --autostart --ros-args
      --params-file /opt/btnav/config/nav2_params.yaml
      -p use_sim_time:=true
      -p web_view_address:=0.0.0.0:8080
      -p default_nav_to_pose_bt_xml:=/opt/btnav/trees/navigate_to_pose.xml
      -p default_nav_through_poses_bt_xml:=/opt/btnav/trees/navigate_through_poses.xml
    depends_on:
      gazebo: *when-healthy
      nav2: *when-healthy
    healthcheck:
      <<: *health
      test:
        - CMD-SHELL
        - /ros_entrypoint.sh timeout 25 ros2 service call /bt_navigator/get_state lifecycle_msgs/srv/GetState | grep "label='active'"

  test:
    <<: *navigator
    profiles: [test]
    command: navigator accept
    depends_on:
      navigator: {condition: service_healthy}

  rviz:
    <<: *window
    # From Kilted on, the default is the namespace `navigation`, where the robot is not.
    command: ros2 launch nav2_bringup rviz_launch.py namespace:=/ use_sim_time:=true
    depends_on:
      gazebo: *when-healthy

  gazebo-window:
    <<: *window
    command: gz sim -g
    depends_on:
      gazebo: *when-healthy
