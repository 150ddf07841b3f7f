# Build from the repository's root:  docker build -f docker/Dockerfile --target TARGET .
#
#   navigator    the rclgo build on ROS 2, with any middleware (the default target)
#   dds          the Cyclone DDS build, without ROS
#   simulation   Gazebo, the TurtleBot, Nav2 and RViz, without btnav
ARG ROS_DISTRO=jazzy

FROM golang:1.26-bookworm AS go


FROM go AS dds-build
RUN apt-get update && apt-get install -y --no-install-recommends cyclonedds-dev
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    go build -tags dds -trimpath -ldflags=-s -o /navigator ./cmd/navigator


FROM debian:bookworm-slim AS dds
RUN apt-get update && apt-get install -y --no-install-recommends libddsc0debian \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 btnav
COPY --from=dds-build /navigator /usr/local/bin/navigator
# Only chooses the message layouts.
ARG ROS_DISTRO
ENV ROS_DISTRO=${ROS_DISTRO}
USER btnav
WORKDIR /home/btnav
ENTRYPOINT ["navigator"]
CMD ["run"]


FROM ros:${ROS_DISTRO}-ros-base AS simulation
# nav2_bringup brings in Nav2, Gazebo and the bridge. Mesa renders the laser without a GPU.
RUN apt-get update && apt-get install -y --no-install-recommends \
      libegl1 libegl-mesa0 libgl1-mesa-dri \
      ros-${ROS_DISTRO}-nav2-bringup \
      ros-${ROS_DISTRO}-nav2-minimal-tb3-sim \
      ros-${ROS_DISTRO}-rmw-cyclonedds-cpp \
      ros-${ROS_DISTRO}-rviz2 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 btnav
# Gazebo's window loads the meshes too.
ENV GZ_SIM_RESOURCE_PATH=/opt/ros/${ROS_DISTRO}/share/nav2_minimal_tb3_sim/models:/opt/ros/${ROS_DISTRO}/share
USER btnav
WORKDIR /home/btnav


FROM ros:${ROS_DISTRO}-ros-base AS rclgo-build
COPY --from=go /usr/local/go /usr/local/go
WORKDIR /workspace
COPY . src/btnav
RUN --mount=type=cache,target=/root/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    /ros_entrypoint.sh colcon build --base-paths src --merge-install --install-base /opt/btnav/install


FROM ros:${ROS_DISTRO}-ros-core AS navigator
# Type support is loaded at run time. For nodes on your own interfaces, add their packages here.
RUN apt-get update && apt-get install -y --no-install-recommends \
      ros-${ROS_DISTRO}-bond \
      ros-${ROS_DISTRO}-nav2-common \
      ros-${ROS_DISTRO}-nav2-msgs \
      ros-${ROS_DISTRO}-rmw-cyclonedds-cpp \
      ros-${ROS_DISTRO}-ros-gz-interfaces \
      ros-${ROS_DISTRO}-tf2-msgs \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 10001 btnav
COPY --from=rclgo-build /opt/btnav/install /opt/btnav/install
RUN ln -s /opt/btnav/install/lib/btnav/navigator /usr/local/bin/navigator \
    && sed -i '/^exec /i source /opt/btnav/install/local_setup.bash' /ros_entrypoint.sh
USER btnav
WORKDIR /home/btnav
CMD ["navigator", "run"]
