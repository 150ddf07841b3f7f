#include <csignal>
#include <future>
#include <sstream>
#include <thread>

#ifdef BTCPP_3
#include <behaviortree_cpp_v3/bt_factory.h>
#else
#include <behaviortree_cpp/bt_factory.h>
#endif
#include <nav2_behavior_tree/bt_action_node.hpp>
#include <nav2_behavior_tree/bt_service_node.hpp>
#include <nav2_msgs/action/spin.hpp>
#include <nav2_msgs/srv/clear_entire_costmap.hpp>
#include <nav2_util/odometry_utils.hpp>
#include <nav_msgs/msg/path.hpp>
#include <std_msgs/msg/string.hpp>
#include <tf2_ros/buffer.h>

namespace
{

using BT::NodeStatus;
using geometry_msgs::msg::PoseStamped;
using nav2_msgs::action::Spin;
using Config = BT::NodeConfiguration;
using namespace std::chrono_literals;

NodeStatus status_of(bool holds) {return holds ? NodeStatus::SUCCESS : NodeStatus::FAILURE;}
rclcpp::Node::SharedPtr node_of(const Config & config) {return config.blackboard->get<rclcpp::Node::SharedPtr>("node");}

void misbehave(const std::string & how)
{
  if (how == "throw") {
    throw std::runtime_error("out of cheese");
  } else if (how == "hang") {
    std::this_thread::sleep_for(1h);
  } else if (how == "crash") {
    std::raise(SIGSEGV);
  }
}

// Twirl spins the robot, and misbehaves once that is under way.
struct Twirl : nav2_behavior_tree::BtActionNode<Spin>
{
  Twirl(const std::string & name, const Config & config)
  : BtActionNode(name, "spin", config) {}

  static BT::PortsList providedPorts()
  {
    return providedBasicPorts({BT::InputPort<double>("angle", 1.0, "Radians"), BT::InputPort<std::string>("fault")});
  }

  void on_tick() override
  {
    goal_.target_yaw = getInput<double>("angle").value();
    goal_.time_allowance = rclcpp::Duration(60s);
    increment_recovery_count();
  }

  void on_wait_for_result(std::shared_ptr<const Spin::Feedback> feedback) override
  {
    if (feedback && feedback->angular_distance_traveled > 0.2) {
      misbehave(getInput<std::string>("fault").value_or(""));
    }
  }
};

// TwirlOnThread sends its goal from a thread of its own, and never cancels it.
struct TwirlOnThread : BT::StatefulActionNode
{
  TwirlOnThread(const std::string & name, const Config & config)
  : StatefulActionNode(name, config), client(rclcpp_action::create_client<Spin>(node_of(config), "spin")) {}

  static BT::PortsList providedPorts() {return {};}

  NodeStatus onStart() override
  {
    sending = std::async(
      std::launch::async, [this] {
        Spin::Goal goal;
        goal.target_yaw = 30;
        goal.time_allowance = rclcpp::Duration(60s);
        client->wait_for_action_server();
        client->async_send_goal(goal);
      });
    return NodeStatus::RUNNING;
  }

  NodeStatus onRunning() override {return NodeStatus::RUNNING;}
  void onHalted() override {}

  rclcpp_action::Client<Spin>::SharedPtr client;
  std::future<void> sending;
};

struct Wipe : nav2_behavior_tree::BtServiceNode<nav2_msgs::srv::ClearEntireCostmap>
{
  Wipe(const std::string & name, const Config & config)
  : BtServiceNode(name, config) {}
};

// Allowed holds until the topic "orders" says stop. Any other order is a way to misbehave.
struct Allowed : BT::ConditionNode
{
  Allowed(const std::string & name, const Config & config)
  : ConditionNode(name, config), node(node_of(config)), orders(node->create_subscription<std_msgs::msg::String>(
        "orders", 10, [this](const std_msgs::msg::String & message) {order = message.data;})) {}

  static BT::PortsList providedPorts() {return {BT::InputPort<int>("blocks_ms", 0, "How long each tick takes")};}

  NodeStatus tick() override
  {
    rclcpp::spin_some(node);
    std::this_thread::sleep_for(std::chrono::milliseconds(getInput<int>("blocks_ms").value()));
    misbehave(order);
    return status_of(std::exchange(order, "") != "stop");
  }

  rclcpp::Node::SharedPtr node;
  rclcpp::SubscriptionBase::SharedPtr orders;
  std::string order;
};

struct Twice : BT::DecoratorNode
{
  Twice(const std::string & name, const Config & config)
  : DecoratorNode(name, config) {}

  static BT::PortsList providedPorts() {return {};}

  NodeStatus tick() override
  {
    if (status() == NodeStatus::IDLE) {
      rounds = 0;
    }
    setStatus(NodeStatus::RUNNING);
    auto result = child()->executeTick();
    return result == NodeStatus::SUCCESS && ++rounds < 2 ? NodeStatus::RUNNING : result;
  }

  int rounds = 0;
};

// FirstToEnd runs its children side by side, and halts the others when one ends.
struct FirstToEnd : BT::ControlNode
{
  FirstToEnd(const std::string & name, const Config & config)
  : ControlNode(name, config) {}

  static BT::PortsList providedPorts() {return {};}

  NodeStatus tick() override
  {
    setStatus(NodeStatus::RUNNING);
    for (auto child : children()) {
      if (auto result = child->executeTick(); result != NodeStatus::RUNNING) {
        haltChildren();
        return result;
      }
    }
    return NodeStatus::RUNNING;
  }
};

struct Token {size_t secret;};

NodeStatus halve_path(BT::TreeNode & node)
{
  auto path = node.getInput<nav_msgs::msg::Path>("in").value();
  path.poses.resize(path.poses.size() / 2);
  node.setOutput("out", path);
  node.setOutput("ends", std::vector<PoseStamped>{path.poses.front(), path.poses.back()});
  node.setOutput("token", Token{42});
  return NodeStatus::SUCCESS;
}

// survey says what it finds, with no ports.
NodeStatus survey(BT::TreeNode & self)
{
  auto board = std::as_const(self).config().blackboard;
  auto node = board->get<rclcpp::Node::SharedPtr>("node");
  auto transforms = board->get<std::shared_ptr<tf2_ros::Buffer>>("tf_buffer");
  auto milliseconds = [&](const char * key) {return board->get<std::chrono::milliseconds>(key).count();};
  std::ostringstream found;
  found << node->get_fully_qualified_name() <<
    " gain=" << node->get_parameter("my_gain").as_double() <<
    " own=" << node->declare_parameter("own", "unset") <<
    " topic=" << node->get_node_topics_interface()->resolve_topic_name("orders") <<
    " now=" << node->now().seconds() <<
    " timeouts=" << milliseconds("server_timeout") << "," << milliseconds("bt_loop_duration") <<
    " x=" << transforms->lookupTransform("map", "base_link", tf2::TimePointZero).transform.translation.x <<
    " speed=" << board->get<std::shared_ptr<nav2_util::OdomSmoother>>("odom_smoother")->getTwist().linear.x <<
    " goal=" << board->get<PoseStamped>("goal").pose.position.x <<
    " note=" << board->get<std::string>("note");
  RCLCPP_INFO(node->get_logger(), "Survey: %s", found.str().c_str());
  board->set("surveyed", 7);
  return NodeStatus::SUCCESS;
}

}  // namespace

BT_REGISTER_NODES(factory)
{
  factory.registerNodeType<Twirl>("Twirl");
  factory.registerNodeType<TwirlOnThread>("TwirlOnThread");
  factory.registerNodeType<Wipe>("Wipe");
  factory.registerNodeType<Allowed>("Allowed");
  factory.registerNodeType<Twice>("Twice");
  factory.registerNodeType<FirstToEnd>("FirstToEnd");
  factory.registerSimpleAction("Survey", survey);
  factory.registerSimpleAction(
    "HalvePath", halve_path, {
      BT::InputPort<nav_msgs::msg::Path>("in"), BT::OutputPort<nav_msgs::msg::Path>("out"),
      BT::OutputPort<std::vector<PoseStamped>>("ends"), BT::OutputPort<Token>("token")});
  factory.registerSimpleCondition(
    "HasToken", [](BT::TreeNode & node) {return status_of(node.getInput<Token>("token").value_or(Token{}).secret == 42);},
    {BT::InputPort<Token>("token")});
  // Nav2 has one of this name, which is false for a robot at rest.
  factory.registerSimpleCondition("IsStuck", [](BT::TreeNode &) {return NodeStatus::SUCCESS;});
}
