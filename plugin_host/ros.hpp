// What Nav2 puts on the blackboard for its plugins.
#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include <nav2_util/odometry_utils.hpp>
#include <rclcpp/rclcpp.hpp>
#include <tf2_ros/buffer.h>
#include <tf2_ros/create_timer_ros.h>
#include <tf2_ros/transform_listener.h>

#include "values.hpp"

namespace btnav
{

class Ros
{
public:
  explicit Ros(Reader & in)
  {
    auto arguments = decode<std::vector<std::string>>(in);
    std::vector<const char *> argv;
    for (auto & argument : arguments) {
      argv.push_back(argument.c_str());
    }
    rclcpp::init(argv.size(), argv.data(), rclcpp::InitOptions(), rclcpp::SignalHandlerOptions::None);

    // As in Nav2, nobody spins the plugins' node but they themselves.
    auto name = in.text();
    node_ = std::make_shared<rclcpp::Node>(name, rclcpp::NodeOptions().parameter_overrides(parameters(in)));
    for (auto & parameter : parameters(in)) {
      if (!node_->has_parameter(parameter.get_name())) {
        rcl_interfaces::msg::ParameterDescriptor any_type;
        any_type.dynamic_typing = true;
        node_->declare_parameter(parameter.get_name(), parameter.get_parameter_value(), any_type);
      }
    }
    for (Reader durations{in.take(in.number())}; durations.more(); ) {
      auto key = durations.text();
      durations_[key] = std::chrono::milliseconds(durations.number());
    }
    listen(in);
  }

  ~Ros()
  {
    rclcpp::shutdown();
    spinner_.join();
  }

  void furnish(BT::Blackboard & board) const
  {
    board.set("node", node_);
    board.set("tf_buffer", transforms_);
    board.set("odom_smoother", odometry_);
    for (auto & [key, duration] : durations_) {
      board.set(key, duration);
    }
  }

private:
  static std::vector<rclcpp::Parameter> parameters(Reader & in)
  {
    std::vector<rclcpp::Parameter> list;
    for (auto & message : decode<std::vector<rcl_interfaces::msg::Parameter>>(in)) {
      list.push_back(rclcpp::Parameter::from_parameter_msg(message));
    }
    return list;
  }

  void listen(Reader & in)
  {
    auto name = in.text(), odom_topic = in.text(), global_frame = in.text(), base_frame = in.text();
    auto odom_window = decode<double>(in);
    std::chrono::milliseconds first_transform_within(in.number());

    listener_node_ = std::make_shared<rclcpp::Node>(name, rclcpp::NodeOptions().start_parameter_services(false));
    transforms_ = std::make_shared<tf2_ros::Buffer>(listener_node_->get_clock());
    transforms_->setCreateTimerInterface(
      std::make_shared<tf2_ros::CreateTimerROS>(
        listener_node_->get_node_base_interface(), listener_node_->get_node_timers_interface()));
    transforms_->setUsingDedicatedThread(true);
    listener_ = std::make_unique<tf2_ros::TransformListener>(*transforms_, listener_node_, false);
    odometry_ = std::make_shared<nav2_util::OdomSmoother>(rclcpp::Node::WeakPtr(listener_node_), odom_window, odom_topic);
    spinner_ = std::thread([this] {rclcpp::spin(listener_node_);});

    auto deadline = std::chrono::steady_clock::now() + first_transform_within;
    auto & known = static_cast<tf2::BufferCore &>(*transforms_);
    while (std::chrono::steady_clock::now() < deadline &&
      !(known._frameExists(global_frame) && known._frameExists(base_frame) &&
      known.canTransform(global_frame, base_frame, tf2::TimePointZero)))
    {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
  }

  rclcpp::Node::SharedPtr node_, listener_node_;
  std::shared_ptr<tf2_ros::Buffer> transforms_;
  std::unique_ptr<tf2_ros::TransformListener> listener_;
  std::shared_ptr<nav2_util::OdomSmoother> odometry_;
  std::map<std::string, std::chrono::milliseconds> durations_;
  std::thread spinner_;
};

}  // namespace btnav
