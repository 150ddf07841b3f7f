// Every goal that a plugin sends to an action server goes through rcl. These functions take the
// place of rcl's, so that the navigator gives each goal its id and its turn, and can cancel it.
#pragma once

#include <dlfcn.h>

#include <map>
#include <mutex>
#include <string>

#include <rcl/client.h>
#include <rcl/error_handling.h>
#include <rosidl_typesupport_introspection_cpp/identifier.hpp>
#include <rosidl_typesupport_introspection_cpp/service_introspection.hpp>

#include "tree.hpp"

#define RCL_ORIGINAL(function) \
  static const auto original = reinterpret_cast<decltype(&function)>(dlsym(RTLD_NEXT, #function))

namespace btnav
{

struct GoalClient
{
  std::string type;
  int64_t tree, uid;  // of the node that made it
  std::map<int64_t, std::string> unanswered;  // goal ids by request
};

// These are never destroyed: a plugin's thread may outlive main.
inline auto & goal_clients = *new std::map<const rcl_client_t *, GoalClient>;
inline auto & goal_clients_mutex = *new std::mutex;

// goal_service is as in nav2_msgs::action::Spin_SendGoal, or empty for any other service.
inline std::string goal_service(const rosidl_service_type_support_t * support)
{
  namespace introspection = rosidl_typesupport_introspection_cpp;
  support = get_service_typesupport_handle(support, introspection::typesupport_identifier);
  if (!support) {
    rcl_reset_error();
    return "";
  }
  auto members = static_cast<const introspection::ServiceMembers *>(support->data);
  auto name = std::string(members->service_namespace_) + "::" + members->service_name_;
  bool sends_goals = name.find("::action::") != name.npos && name.find("_SendGoal") != name.npos;
  return sends_goals ? name : "";
}

// ask_for_goal_id waits for the navigator's consent, and is empty if there is none.
inline std::string ask_for_goal_id(const GoalClient & client, const char * service)
{
  Writer goal;
  goal.text(client.type).text(service);
  if (Fiber::current() && Node::running) {
    return Node::running->ask(Reply::goal, 0, goal.bytes).text;
  }
  // The main thread may be waiting for this one, so the answer comes another way.
  static std::mutex one_at_a_time;
  std::lock_guard lock(one_at_a_time);
  send(Reply::thread_goal, Writer().number(client.tree).number(client.uid).text(goal.bytes));
  std::string id;
  receive(thread_socket, id);
  return id;
}

}  // namespace btnav

extern "C" rcl_ret_t rcl_client_init(
  rcl_client_t * client, const rcl_node_t * node, const rosidl_service_type_support_t * support,
  const char * name, const rcl_client_options_t * options)
{
  using namespace btnav;
  RCL_ORIGINAL(rcl_client_init);
  auto result = original(client, node, support, name, options);
  auto type = result == RCL_RET_OK ? goal_service(support) : "";
  std::lock_guard lock(goal_clients_mutex);
  goal_clients.erase(client);
  if (!type.empty()) {
    goal_clients[client] = {type, Node::running_tree, Node::running_uid, {}};
  }
  return result;
}

extern "C" rcl_ret_t rcl_send_request(const rcl_client_t * client, const void * request, int64_t * sequence)
{
  using namespace btnav;
  RCL_ORIGINAL(rcl_send_request);
  std::unique_lock lock(goal_clients_mutex);
  auto found = goal_clients.find(client);
  if (found == goal_clients.end()) {
    lock.unlock();
    return original(client, request, sequence);
  }
  GoalClient sender = found->second;
  lock.unlock();
  auto id = ask_for_goal_id(sender, rcl_client_get_service_name(client));
  if (id.empty()) {
    RCL_SET_ERROR_MSG("the navigator did not let this motion start");
    return RCL_RET_ERROR;
  }
  // A request begins with the goal's id, and rclcpp_action reads it back from there.
  std::memcpy(const_cast<void *>(request), id.data(), id.size());
  lock.lock();
  auto result = original(client, request, sequence);
  if (result == RCL_RET_OK) {
    goal_clients[client].unanswered[*sequence] = id;
  } else {
    send(Reply::goal_answer, Writer().number(false).text(id));
  }
  return result;
}

extern "C" rcl_ret_t rcl_take_response(const rcl_client_t * client, rmw_request_id_t * header, void * response)
{
  using namespace btnav;
  RCL_ORIGINAL(rcl_take_response);
  auto result = original(client, header, response);
  std::lock_guard lock(goal_clients_mutex);
  if (auto found = goal_clients.find(client); result == RCL_RET_OK && found != goal_clients.end()) {
    if (auto goal = found->second.unanswered.extract(header->sequence_number)) {
      // A response begins with whether the goal was accepted.
      send(Reply::goal_answer, Writer().number(*static_cast<bool *>(response)).text(goal.mapped()));
    }
  }
  return result;
}
