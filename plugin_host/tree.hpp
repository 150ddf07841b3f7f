// The plugin nodes of one of the navigator's trees, and a mirror of its blackboards.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "btcpp.hpp"
#include "fiber.hpp"
#include "values.hpp"
#include "wire.hpp"

namespace btnav
{

class Node;

struct Tree
{
  int64_t id;
  std::vector<BT::Blackboard::Ptr> boards;
  std::vector<Slot> slots;
  std::map<int64_t, std::shared_ptr<Node>> nodes;

  void read_values(Reader in)
  {
    while (in.more()) {
      Slot & slot = slots.at(in.number());
      slot.put(read_value(in));
    }
  }

  std::string changed_values()
  {
    Writer out;
    for (size_t i = 0; i < slots.size(); i++) {
      if (auto value = slots[i].take_change()) {
        write_value(out.number(i), *value);
      }
    }
    return std::move(out.bytes);
  }
};

// Answer is what the navigator resumes a call with.
struct Answer
{
  int64_t number;
  std::string text;
};

// Child stands for a child of a plugin's decorator or control. The navigator runs the real one.
class Child : public BT::ActionNodeBase
{
public:
  Child(const std::string & name, Node & parent, int64_t index)
  : BT::ActionNodeBase(name, {}), parent_(parent), index_(index) {}

  BT::NodeStatus tick() override;
  void halt() override;

  void show(BT::NodeStatus status)
  {
    if (halted_by_thread_.exchange(false) || status == BT::NodeStatus::IDLE) {
      resetStatus();
    } else {
      setStatus(status);
    }
  }

private:
  Node & parent_;
  int64_t index_;
  std::atomic<bool> halted_by_thread_ = false;
};

// Node holds one instance of a plugin. Only a parent may reset a node, so it is a decorator.
class Node : private BT::DecoratorNode
{
public:
  Node(Tree & tree, int64_t uid)
  : BT::DecoratorNode("", {}), tree(tree), uid(uid) {}

  Tree & tree;
  const int64_t uid;

  // running is the node whose code has the main thread, or had it last.
  static inline std::atomic<int64_t> running_tree = 0, running_uid = 0;
  static inline Node * running = nullptr;

  void enter()
  {
    running = this;
    running_tree = tree.id;
    running_uid = uid;
  }

  void create(const BT::BehaviorTreeFactory & factory, Reader & in)
  {
    auto id = in.text(), name = in.text(), path = in.text();
    const auto & manifest = factory.manifests().at(id);
    BT::NodeConfiguration config;
    config.blackboard = tree.boards.at(in.number());
    identify(config, manifest, uid, path);
    for (Reader ports{in.take(in.number())}; ports.more(); ) {
      auto port = ports.text(), text = ports.text(), key = ports.text();
      auto direction = manifest.ports.at(port).direction();
      if (direction != BT::PortDirection::OUTPUT) {
        config.input_ports[port] = text;
      }
      if (direction != BT::PortDirection::INPUT) {
        config.output_ports[port] = text;
      }
      if (!key.empty()) {
        config.blackboard->createEntry(key, BT::PortInfo());
      }
    }
    plugin_ = factory.instantiateTreeNode(name, id, config);
    setChild(plugin_.get());
    while (in.more()) {
      Child * child = children_.emplace_back(std::make_unique<Child>(in.text(), *this, children_.size())).get();
      if (auto control = dynamic_cast<BT::ControlNode *>(plugin_.get())) {
        control->addChild(child);
      } else {
        dynamic_cast<BT::DecoratorNode &>(*plugin_).setChild(child);
      }
    }
  }

  BT::NodeStatus tick(Reader & in)
  {
    if (in.number()) {
      haltChild();
    }
    for (auto & child : children_) {
      child->show(BT::NodeStatus(in.number()));
    }
    return plugin_->executeTick();
  }

  void halt() override
  {
    // A plugin that threw, or that never sets its status, may be idle and yet have work under way.
    if (plugin_->status() != BT::NodeStatus::RUNNING) {
#if BTCPP_VERSION == 3
      plugin_->halt();
#else
      plugin_->haltNode();
#endif
    }
    haltChild();
  }

  void reply(Reply kind, int64_t number, std::string_view text)
  {
    std::string statuses;
    for (auto & child : children_) {
      statuses += char(child->status());
    }
    send(kind, Writer().number(number).text(text).text(tree.changed_values()).text(statuses));
  }

  // ask leaves the call until the navigator resumes it.
  Answer ask(Reply kind, int64_t number, std::string_view text = {})
  {
    reply(kind, number, text);
    (waiting_ = Fiber::current())->suspend();
    return std::move(answer_);
  }

  void resume(Answer answer)
  {
    answer_ = std::move(answer);
    std::exchange(waiting_, nullptr)->resume();
  }

private:
  BT::NodeStatus tick() override {throw std::logic_error("the holder of a plugin was ticked");}

  std::vector<std::unique_ptr<Child>> children_;
  std::unique_ptr<BT::TreeNode> plugin_;
  Fiber * waiting_ = nullptr;
  Answer answer_;
};

inline BT::NodeStatus Child::tick()
{
  if (!Fiber::current()) {
    throw std::logic_error("a child can be ticked only on the tree's thread");
  }
  auto status = parent_.ask(Reply::tick_child, index_).number;
  return status > int64_t(BT::NodeStatus::FAILURE) ? skipped : BT::NodeStatus(status);
}

inline void Child::halt()
{
  if (Fiber::current()) {
    parent_.ask(Reply::halt_child, index_);
  } else {
    halted_by_thread_ = true;
  }
  resetStatus();
}

}  // namespace btnav
