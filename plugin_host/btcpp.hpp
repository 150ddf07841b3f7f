// What differs between versions 3 and 4 of BehaviorTree.CPP.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <typeindex>

#if BTCPP_VERSION == 3
#include <behaviortree_cpp_v3/bt_factory.h>
#else
#include <behaviortree_cpp/bt_factory.h>
#endif

namespace btnav
{

#if BTCPP_VERSION == 3

constexpr auto other_btcpp = "libbehaviortree_cpp.so";
constexpr auto skipped = BT::NodeStatus::SUCCESS;

inline std::optional<std::type_index> type_of(const BT::PortInfo & port)
{
  return port.type() ? std::optional<std::type_index>(*port.type()) : std::nullopt;
}

inline std::string default_of(const BT::PortInfo & port) {return port.defaultValue();}
inline std::map<std::string, int> enums_of(const BT::BehaviorTreeFactory &) {return {};}
inline void identify(BT::NodeConfiguration &, const BT::TreeNodeManifest &, uint16_t, const std::string &) {}

// An explicit instantiation may name a private member.
const std::type_info * & type_tag(BT::Any & value);
template<auto member>
struct TypeTag
{
  friend const std::type_info * & type_tag(BT::Any & value) {return value.*member;}
};
template struct TypeTag<&BT::Any::_original_type>;

// Slot is a blackboard entry that knows whether a plugin has written to it. Version 3 counts no
// writes, and comparing paths at each tick would cost more than the tick. So a value that has been
// seen gets a twin of its type_info, which compares equal and which any write replaces.
class Slot
{
public:
  Slot(BT::Blackboard::Ptr board, std::string key)
  : board_(std::move(board)), key_(std::move(key)) {}

  void put(const BT::Any & value)
  {
    std::lock_guard lock(board_->entryMutex());
    board_->createEntry(key_, BT::PortInfo());
    mark(*board_->getAny(key_) = value);
  }

  std::optional<BT::Any> take_change()
  {
    std::lock_guard lock(board_->entryMutex());
    BT::Any * value = board_->getAny(key_);
    if (!value || type_tag(*value) == seen_) {
      return std::nullopt;
    }
    BT::Any change = *value;
    mark(*value);
    return change;
  }

private:
  struct Twin : std::type_info
  {
    explicit Twin(const char * name)
    : std::type_info(name) {}
  };

  void mark(BT::Any & value)
  {
    // Twins are kept for good, since a plugin may keep a copy of the value.
    static auto & twins = *new std::map<std::pair<std::string, std::string>, Twin>;
    auto & tag = type_tag(value);
    if (tag) {
      tag = &twins.try_emplace({key_, tag->name()}, tag->name()).first->second;
    }
    seen_ = tag;
  }

  BT::Blackboard::Ptr board_;
  std::string key_;
  const std::type_info * seen_ = nullptr;
};

#else

constexpr auto other_btcpp = "libbehaviortree_cpp_v3.so";
constexpr auto skipped = BT::NodeStatus::SKIPPED;

inline std::optional<std::type_index> type_of(const BT::PortInfo & port)
{
  return port.isStronglyTyped() ? std::optional(port.type()) : std::nullopt;
}

inline std::string default_of(const BT::PortInfo & port) {return port.defaultValueString();}

// A factory shows its enums only to the nodes that it makes.
inline std::map<std::string, int> enums_of(const BT::BehaviorTreeFactory & factory)
{
  std::unique_ptr<const BT::TreeNode> node = factory.instantiateTreeNode("", "AlwaysSuccess", {});
  return {node->config().enums->begin(), node->config().enums->end()};
}

inline void identify(BT::NodeConfig & config, const BT::TreeNodeManifest & manifest, uint16_t uid, const std::string & path)
{
  config.manifest = &manifest;
  config.uid = uid;
  config.path = path;
}

// Slot is a blackboard entry that knows whether a plugin has written to it.
class Slot
{
public:
  Slot(BT::Blackboard::Ptr board, std::string key)
  : board_(std::move(board)), key_(std::move(key)) {}

  void put(const BT::Any & value)
  {
    board_->createEntry(key_, BT::TypeInfo());
    entry_ = board_->getEntry(key_);
    std::lock_guard lock(entry_->entry_mutex);
    entry_->value = value;
    entry_->info = BT::TypeInfo();
    entry_->stamp = std::chrono::steady_clock::now().time_since_epoch();
    seen_ = ++entry_->sequence_id;
  }

  std::optional<BT::Any> take_change()
  {
    if (auto entry = board_->getEntry(key_); entry != entry_) {
      seen_ = 0;
      if (entry_ = entry; !entry) {
        return BT::Any();
      }
    }
    if (!entry_) {
      return std::nullopt;
    }
    std::lock_guard lock(entry_->entry_mutex);
    if (entry_->sequence_id == seen_) {
      return std::nullopt;
    }
    seen_ = entry_->sequence_id;
    return entry_->value;
  }

private:
  BT::Blackboard::Ptr board_;
  std::string key_;
  std::shared_ptr<BT::Blackboard::Entry> entry_;
  uint64_t seen_ = 0;
};

#endif

}  // namespace btnav
